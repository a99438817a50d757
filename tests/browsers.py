"""Chromium and Firefox, headless and off the network, behind the few calls that a test of a page needs."""

import base64
import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

PATIENCE = 120  # seconds
_LOADED = "document.fonts.ready.then(() => document.documentElement.scrollWidth)"
_A4 = (21.0, 29.7)


class Chromium:
    """The DevTools protocol, over a pair of pipes."""

    program = "chromium"

    def __init__(self, profile, environment):
        flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-sync"
        flags += " --disable-component-update --hide-scrollbars --remote-debugging-pipe"
        flags += " --no-sandbox" * (os.geteuid() == 0)
        options = [*flags.split(), "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={profile}"]
        self.channel, theirs = socket.socketpair()
        self.channel.settimeout(PATIENCE)
        with theirs:
            command = ["sh", "-c", 'exec "$@" 3<&0 4>&0 >/dev/null 2>&1', "sh", self.program, *options]
            self.process = subprocess.Popen(command, stdin=theirs, env=environment)
        self.ids, self.received, self.session = count(), b"", {}

    def connect(self):
        target = self._call("Target.createTarget", url="about:blank")
        self.session = self._call("Target.attachToTarget", **target, flatten=True)
        self._call("Page.enable")

    def _until(self, wanted):
        while True:
            while b"\0" not in self.received:
                self.received += (more := self.channel.recv(1 << 20))
                assert more, "Chromium has gone"
            message, _, self.received = self.received.partition(b"\0")
            if wanted.items() <= (message := json.loads(message)).items():
                assert "error" not in message, message
                return message.get("result")

    def _call(self, method, **params):
        request = {"id": next(self.ids), "method": method, "params": params} | self.session
        self.channel.sendall(json.dumps(request).encode() + b"\0")
        return self._until({"id": request["id"]})

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self._call("Emulation.setDeviceMetricsOverride", **size)

    def prefer(self, scheme):
        self._call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, path):
        self._call("Page.navigate", url=path.as_uri())
        self._until({"method": "Page.loadEventFired"})
        self.evaluate(_LOADED)

    def evaluate(self, expression):
        answer = self._call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def screenshot(self):
        return base64.b64decode(self._call("Page.captureScreenshot")["data"])

    def pdf(self):
        width, height = (side / 2.54 for side in _A4)
        return base64.b64decode(self._call("Page.printToPDF", paperWidth=width, paperHeight=height)["data"])

    def quit(self):
        self._call("Browser.close")


class Firefox:
    """Marionette, on a loopback port that Firefox chooses."""

    program = "firefox-esr"
    preferences = (
        ("marionette.port", 0),
        ("network.dns.disabled", True),
        ("network.captive-portal-service.enabled", False),
        ("network.connectivity-service.enabled", False),
        ("toolkit.legacyUserProfileCustomizations.stylesheets", True),
    )

    def __init__(self, profile, environment):
        (profile / "chrome").mkdir(parents=True)
        # With no toolbars, the window can be as narrow as a phone and is all page.
        bare = ":root, body { min-width: 0 !important } #navigator-toolbox { display: none !important }"
        (profile / "chrome/userChrome.css").write_text(bare)
        (profile / "user.js").write_text(
            "".join(f"user_pref({json.dumps(p)[1:-1]});\n" for p in self.preferences)
        )
        command = [self.program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
        self.process = subprocess.Popen(command, env=environment | {"HOME": str(profile)}, **quiet)
        self.port, self.ids = profile / "MarionetteActivePort", count()

    def connect(self):
        deadline = time.monotonic() + PATIENCE
        while not (self.port.exists() and self.port.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        self.channel = socket.create_connection(("127.0.0.1", int(self.port.read_text())), PATIENCE)
        self.stream = self.channel.makefile("rb")
        self._receive()
        self._call("WebDriver:NewSession")

    def _receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def _call(self, method, **params):
        request = json.dumps([0, next(self.ids), method, params]).encode()
        self.channel.sendall(b"%d:%s" % (len(request), request))
        *_, error, result = self._receive()
        assert not error, error
        return result and result.get("value")

    def resize(self, width, height):
        self._call("WebDriver:SetWindowRect", width=width, height=height)

    def open(self, path):
        self._call("WebDriver:Navigate", url=path.as_uri())
        self.evaluate(_LOADED)

    def evaluate(self, expression):
        return self._call("WebDriver:ExecuteScript", script=f"return ({expression})", args=[])

    def screenshot(self):
        return base64.b64decode(self._call("WebDriver:TakeScreenshot", full=False))

    def pdf(self):
        page = dict(zip(("width", "height"), _A4, strict=True))
        return base64.b64decode(self._call("WebDriver:Print", page=page, shrinkToFit=False))

    def quit(self):
        self._call("Marionette:Quit")


@contextmanager
def started(kind, folder):
    """A browser whose only fonts are DejaVu's text faces, so that none has a MATH table."""
    (fonts := folder / "fonts.conf").write_text(
        f"<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{folder}/fonts</cachedir>"
        "<selectfont><rejectfont><glob>*Math*</glob></rejectfont></selectfont>"
        + "".join(
            f"<alias><family>{generic}</family><prefer><family>DejaVu {face}</family></prefer></alias>"
            for generic, face in [("sans-serif", "Sans"), ("system-ui", "Sans"), ("monospace", "Sans Mono")]
        )
        + "</fontconfig>"
    )
    browser = kind(folder / "profile", os.environ | {"FONTCONFIG_FILE": str(fonts)})
    try:
        browser.connect()
        yield browser
        browser.quit()
        browser.process.wait(PATIENCE)
    finally:
        browser.process.kill()
