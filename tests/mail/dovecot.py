"""Debian's Dovecot, as a process of the test's own that listens on loopback alone."""

import os
import shutil
import socket
import subprocess
import time

import pytest

_CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{certificate}
ssl_key = <{certificate}
auth_failure_delay = 0
auth_mechanisms = plain
default_login_user = {login_user}
default_internal_user = {own_user}
default_internal_group = {own_group}
first_valid_uid = 1
mail_location = maildir:~/mail
mail_fsync = never
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/homes/%n
}}
namespace inbox {{
  inbox = yes
  mailbox Sent {{
    auto = create
    special_use = \\Sent
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
    ssl = yes
  }}
}}
"""
_START_SECONDS = 20


def free_ports(count):
    """Return ports on loopback that nothing listens on."""
    sockets = [socket.create_server(("127.0.0.1", 0)) for _port in range(count)]
    ports = [listener.getsockname()[1] for listener in sockets]
    for listener in sockets:
        listener.close()
    return ports


def find_dovecot():
    """Return the server's program, or skip the test."""
    program = shutil.which("dovecot", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if not program or not os.path.exists("/usr/lib/dovecot/imap"):  # noqa: PTH110
        pytest.skip("The tests of mail need Debian's package dovecot-imapd.")
    version = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout
    if not version.startswith("2.3."):
        pytest.skip("The tests of mail are written for Dovecot 2.3, which Debian 12 has.")
    return program


class Dovecot:
    """Gives any user's name a mailbox of its own. All have the one password."""

    def __init__(self, program, folder, certificate, password):
        import grp
        import pwd

        is_root = os.geteuid() == 0  # Dovecot will not read mail as root
        mail_user = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.geteuid())
        self.homes = folder / "homes"
        self.homes.mkdir()
        os.chown(self.homes, mail_user.pw_uid, mail_user.pw_gid)
        self.tls_port, self.starttls_port = free_ports(2)
        text = _CONFIGURATION.format(
            folder=folder,
            certificate=certificate,
            password=password,
            login_user="dovenull" if is_root else mail_user.pw_name,
            own_user="dovecot" if is_root else mail_user.pw_name,
            own_group="dovecot" if is_root else grp.getgrgid(mail_user.pw_gid).gr_name,
            uid=mail_user.pw_uid,
            gid=mail_user.pw_gid,
            tls_port=self.tls_port,
            starttls_port=self.starttls_port,
        )
        (folder / "dovecot.conf").write_text(text, encoding="utf-8")
        self._process = subprocess.Popen([program, "-F", "-c", folder / "dovecot.conf"])
        self._wait_until_listening()

    def _wait_until_listening(self):
        end = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < end:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.tls_port)) == 0:
                    return
            time.sleep(0.02)
        self.stop()
        pytest.fail("Dovecot has not started.")

    def stop(self):
        self._process.terminate()
        self._process.wait()
