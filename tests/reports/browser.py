"""Drives headless Chromium over its DevTools pipe, with real mouse and key events."""

import json
import os
import shutil
import subprocess
import threading

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
_KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38}
_KEY_CODES.update(ArrowRight=39, ArrowDown=40)
_SHIFT = 8
_PATIENCE_SECONDS = 60

_BOX = """{
    const found = [...document.querySelectorAll(%s)].find(
        (match) => match.checkVisibility() && match.textContent.includes(%s));
    found.scrollIntoView({block: 'nearest'});
    found.getBoundingClientRect().toJSON();
}"""


class Browser:
    """`problems` gathers script errors, refusals by the page's policy, dialogs and requests."""

    def __init__(self, folder):
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        assert chromium, "the page's tests need chromium on PATH"
        flags = [*_FLAGS.split(), f"--user-data-dir={folder}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        # Chromium reads commands from descriptor 3 and answers on descriptor 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", chromium, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._unread, self._sent, self._session = b"", 0, {}
        self.problems, self._url, self._loaded = [], None, False
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self._process.stdin.close()
        self._process.wait()
        self._process.stdout.close()

    def send(self, method, **params):
        self._sent += 1
        command = {"id": self._sent, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != command["id"]:
            pass
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        watchdog = threading.Timer(_PATIENCE_SECONDS, self._process.kill)
        watchdog.start()
        try:
            while b"\0" not in self._unread:
                more = self._process.stdout.read1()
                assert more, f"Chromium ended, or did not answer: {self.problems}"
                self._unread += more
        finally:
            watchdog.cancel()
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        self._loaded |= event == "Page.loadEventFired"
        if event == "Network.requestWillBeSent" and details["request"]["url"] != self._url:
            self.problems.append(details["request"]["url"])
        is_error = event == "Log.entryAdded" and details["entry"]["level"] == "error"
        if is_error or event in ("Runtime.exceptionThrown", "Page.javascriptDialogOpening"):
            self.problems.append(details)
        return message

    def value(self, script):
        reply = self.send(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_until(self, condition):
        self.value(f"""new Promise(function check(done) {{
            ({condition}) ? done() : setTimeout(check, 5, done) }})""")

    def open(self, path, scheme="light", width=1300):
        size = {"width": width, "height": 1000, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("Emulation.setEmulatedMedia", features=features)
        self._url, self._loaded = path.as_uri(), False
        self.send("Page.navigate", url=self._url)
        while not self._loaded:
            self._receive()
        assert not self.problems
        self.wait_until("document.querySelector('#loading').hidden")

    def texts(self, selector):
        """What each visible match shows, with its children's texts parted by ` | `."""
        return self.value(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((found) => found.checkVisibility())
            .map((found) => [...found.childNodes].map((child) => child.textContent)
                .filter(Boolean).join(' | '))""")

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")

    def box(self, selector, text=""):
        return self.value(_BOX % (json.dumps(selector), json.dumps(text)))

    def _mouse(self, kind, x, y, shift=False):
        details = {"button": "left", "clickCount": 1, "modifiers": _SHIFT * shift}
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **details)

    def hover(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click_at(self, x, y, shift=False):
        self._mouse("mousePressed", x, y, shift)
        self._mouse("mouseReleased", x, y, shift)

    def click(self, selector, text="", shift=False):
        box = self.box(selector, text)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, shift)

    def drag(self, x, to_x, y):
        self._mouse("mousePressed", x, y)
        self._mouse("mouseMoved", to_x, y)
        self._mouse("mouseReleased", to_x, y)

    def press(self, *keys, shift=False):
        """Keys by name or as characters; `*"text"` types a text."""
        for key in keys:
            text = key if len(key) == 1 else "\r" * (key == "Enter")
            details = {"key": key, "windowsVirtualKeyCode": _KEY_CODES.get(key, 0)}
            details["modifiers"] = _SHIFT * shift
            self.send("Input.dispatchKeyEvent", type="keyDown", text=text, **details)
            self.send("Input.dispatchKeyEvent", type="keyUp", **details)
