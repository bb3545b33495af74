"""Every benchmark. Each is a module of this package, with a function `measure`."""

NAMES = (
    *("start", "stalls", "desk", "resolver", "large_demo", "paper", "campaign", "deeds"),
    *("engine", "rival", "abilities", "tabletop"),
    *("editor", "borders", "painted_map", "tracing"),
    *("tick_cards", "site", "trials", "computer"),
    *("planet", "realm_games", "realm", "tournament"),
)
