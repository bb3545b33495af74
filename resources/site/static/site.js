// The pages are made on the laptop. This keeps the clock going, sends what is entered, and never loses it on the way.

const page = document.body.dataset;
const turn = Number(page.turn);
const find = (id) => document.getElementById(id);

const ASK_EVERY_MS = 15000;
const RETRY_AFTER_MS = 3000;
const TYPING_PAUSE_MS = 120;
const ANSWER_WITHIN_MS = 30000;

// What is typed is kept on the phone, for each link and turn. A browser may forbid that.

function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(`${page.link} ${turn} ${name}`));
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    const key = `${page.link} ${turn} ${name}`;
    value === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It then lasts only as long as the page.
  }
}

// Talking to the laptop.

async function ask(path, body, type = "application/json") {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), ANSWER_WITHIN_MS);
  const post = { method: "POST", headers: { "Content-Type": type }, body };
  try {
    const response = await fetch(page.link + path, { ...(body ? post : {}), signal: stop.signal });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, text, data: isJson ? JSON.parse(text) : {} };
  } catch {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}

function showParts(parts = {}) {
  // The laptop has escaped every name in them.
  for (const [id, html] of Object.entries(parts)) {
    if (find(id)) find(id).innerHTML = html;
  }
}

function say(tone, text, warnings = []) {
  const lines = [[tone, text], ...warnings.map((warning) => ["warning", `⚠ ${warning}`])];
  find("status").replaceChildren(
    ...lines.filter(([, words]) => words).map(([look, words]) => {
      const line = document.createElement("p");
      line.className = `banner ${look}`;
      line.textContent = words;
      return line;
    }),
  );
}

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

let latestSending = null;

// Sends until the laptop answers, and returns the answer if it is stored. The key makes a repeat store nothing.
async function send(path, body, type) {
  const sending = (latestSending = {});
  say("faint", page.sending);
  while (sending === latestSending) {
    const { status, data } = await ask(path, body, type);
    if (sending !== latestSending) break;
    if (status === 200) {
      latestSending = null;
      say("good", data.message, data.warnings);
      showParts(data.parts);
      return data;
    }
    if (status === 428) {
      latestSending = null;
      say("warning", data.problems.join(" "));
      return { isQuestion: true };
    }
    if (![0, 429, 503].includes(status)) {
      latestSending = null;
      say("error", [status === 500 ? "" : page.refused, ...(data.problems ?? [])].join(" "));
      catchUp(); // the cause may be a new turn, or the deadline
      break;
    }
    say("error", data.problems?.join(" ") ?? page.unsent);
    await new Promise((wake) => setTimeout(wake, RETRY_AFTER_MS));
  }
  return null;
}

function goOn(address, answer) {
  keep("status", answer);
  location.replace(address);
}

// Returns a function that asks for parts of the page after a pause, and drops an answer that is out of date.
function follower(path, makeBody, show) {
  let timer;
  let latest = 0;
  return (pause = TYPING_PAUSE_MS) => {
    const number = ++latest;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const { status, data } = await ask(path, JSON.stringify(makeBody()));
      find("offline").hidden = status !== 0;
      if (number !== latest) return;
      if (status === 200) show(data);
      else if (data.problems && !latestSending) say("error", data.problems.join(" "));
    }, pause);
  };
}

// The clock and the turn.

let deadline = null;

function startClock(seconds) {
  deadline = seconds ? Date.now() + 1000 * seconds : null;
}

function tick() {
  if (deadline === null) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const figures = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
  if (left >= 3600) figures.unshift(Math.floor(left / 3600));
  find("clock").querySelector("b").textContent = figures.join(":");
  if (!left) {
    deadline = null;
    catchUp();
  }
}

async function catchUp() {
  if (document.hidden) return;
  const { status, data } = await ask("/now");
  find("offline").hidden = status !== 0;
  find("withdrawn").hidden = status !== 404;
  if (status !== 200) return;
  const clock = find("clock");
  const hasClosedOrOpened = (clock.className === "over") !== (data.clock.stage === "over");
  clock.className = data.clock.stage;
  clock.querySelector("b").textContent = data.clock.figures;
  clock.querySelector("span").textContent = data.clock.words;
  startClock(data.clock.seconds);
  if (find("in-time")) find("in-time").hidden = data.clock.stage !== "over";
  if (data.turn !== turn || (page.news && data.news !== page.news)) {
    // A form is never taken from under whoever is filling it in.
    if (document.querySelector("form")) find("new-turn").hidden = false;
    else location.replace(page.link);
  } else if (hasClosedOrOpened && !document.querySelector("form")) {
    location.reload();
  } else if (find("live")) {
    const { text } = await ask("/tally");
    const fresh = new DOMParser().parseFromString(text ?? "", "text/html").getElementById("live");
    if (fresh) find("live").replaceWith(fresh);
  }
}

// Maps.

function lookAt(map, x, y) {
  map.scrollTo(x - map.clientWidth / 2, y - map.clientHeight / 2);
}

function setUpMap(map) {
  if (map.dataset.x) lookAt(map, Number(map.dataset.x), Number(map.dataset.y));
  if (!map.classList.contains("fits")) return;
  map.addEventListener("click", (event) => {
    const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.firstElementChild.getScreenCTM().inverse());
    map.classList.toggle("enlarged");
    lookAt(map, spot.x, spot.y);
  });
}

// A card.

function inTime() {
  return Boolean(find("in-time")?.querySelector("input").checked);
}

function setUpCard(form) {
  const field = find("line");
  const name = `card ${form.dataset.head}`;
  const follow = follower("/check", () => ({ line: field.value }), showParts);
  let card = kept(name) ?? { line: field.value, key: newKey() };

  function change(line, pause) {
    if (field.value !== line) field.value = line;
    card = { line, key: newKey() };
    keep(name, line ? card : null);
    follow(pause);
  }

  async function sendCard() {
    const sent = card;
    keep(name, { ...sent, isSent: true });
    // The line cannot be changed until its fate is known, or a helper would type the next card over it.
    field.readOnly = true;
    // A unit that is typed may be a slip. One that was chosen from a list is meant, and so is a second Enter.
    const asks_first = !form.dataset.head && !sent.isMeant;
    const body = { turn, key: sent.key, cards: sent.line, in_time: inTime(), asks_first };
    const answer = await send("/cards", JSON.stringify(body));
    if (latestSending) return;
    field.readOnly = false;
    if (!answer || answer.isQuestion) {
      card.isMeant = Boolean(answer);
      keep(name, { line: sent.line, key: sent.key });
      return;
    }
    keep(name, null);
    if (form.dataset.then) goOn(form.dataset.then, answer);
    else change("", 0);
  }

  field.value = card.line;
  field.addEventListener("input", () => change(field.value));
  // A tap on an offer must not close the keyboard.
  form.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  form.addEventListener("click", (event) => {
    const offer = event.target.closest("[data-line]");
    if (offer && !field.readOnly) change(offer.dataset.line, 0);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sendCard();
  });
  follow(0);
  if (card.isSent) say("warning", page.unconfirmed);
  if (!form.dataset.head) field.focus();
}

async function withdraw(head) {
  const answer = await send("/withdraw", JSON.stringify({ turn, key: newKey(), head }));
  if (answer) goOn(location.href, answer);
}

// The counter.

function setUpDeed(form) {
  const { faction, person, action } = form.dataset;
  const name = `deed ${faction} ${person} ${action}`;
  let deed = kept(name) ?? { key: newKey() };
  let hasNewFields = Boolean(deed.answers);

  function answers() {
    const touched = [...form.querySelectorAll("[data-touched]")];
    const texts = Object.fromEntries(touched.map((field) => [field.name, field.value]));
    return { faction, person, action, texts, at_table: find("at-table").checked };
  }

  const follow = follower("/counter/check", () => deed.answers, (parts) => {
    showParts(hasNewFields ? parts : { verdict: parts.verdict });
    hasNewFields = false;
  });

  async function sendDeed() {
    deed.answers ??= answers();
    keep(name, { ...deed, isSent: true });
    form.inert = true; // what is on show must be what is being sent
    const answer = await send("/counter", JSON.stringify({ turn, key: deed.key, answers: deed.answers }));
    form.inert = false;
    keep(name, null);
    if (answer) goOn(form.dataset.then, answer);
    hasNewFields = true;
    if (!answer) follow(0);
  }

  form.addEventListener("input", (event) => {
    if (event.target.name) event.target.dataset.touched = "";
    // Only a list changes the other fields, so one that is being typed in is never replaced.
    hasNewFields = event.target.tagName === "SELECT";
    // The key stays, so that a purchase whose answer was lost is not made again with a change.
    deed = { key: deed.key, answers: answers() };
    keep(name, deed);
    follow();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sendDeed();
  });
  if (deed.answers) {
    find("at-table").checked = deed.answers.at_table;
    follow(0);
  }
  if (deed.isSent) say("warning", page.unconfirmed);
}

function setUpFilter(field) {
  const plain = (text) => text.toLowerCase().replaceAll("ё", "е");
  field.addEventListener("input", () => {
    for (const row of document.querySelectorAll(".customers li")) {
      row.hidden = !plain(row.textContent).includes(plain(field.value.trim()));
    }
  });
}

// Photographs.

function setUpPhotos(form) {
  form.addEventListener("change", async ({ target }) => {
    const file = target.files?.[0];
    if (!file) return;
    find("outcomes").replaceChildren();
    if (file.size >= Number(form.dataset.largest)) {
      say("error", form.dataset.tooLarge);
      return;
    }
    const query = new URLSearchParams({ turn, key: newKey(), name: file.name });
    if (inTime()) query.set("in_time", "");
    form.inert = true; // another picture would take the place of one that is not yet stored
    await send(`/photos?${query}`, file, "application/octet-stream");
    form.inert = false;
    target.value = "";
  });
}

const lastAnswer = kept("status");
if (lastAnswer && find("status")) say("good", lastAnswer.message, lastAnswer.warnings);
keep("status", null);

startClock(Number(find("clock").dataset.seconds));
setInterval(tick, 250);
setInterval(catchUp, ASK_EVERY_MS);
document.addEventListener("visibilitychange", catchUp);
document.addEventListener("click", ({ target }) => target.dataset.withdraw && withdraw(target.dataset.withdraw));
document.querySelectorAll(".map").forEach(setUpMap);
const pileTick = find("in-time")?.querySelector("input");
if (pileTick) {
  pileTick.checked = Boolean(kept("in time"));
  pileTick.addEventListener("change", () => keep("in time", pileTick.checked));
}
if (find("card")) setUpCard(find("card"));
if (find("deed")) setUpDeed(find("deed"));
if (find("filter")) setUpFilter(find("filter"));
if (find("photos")) setUpPhotos(find("photos"));
