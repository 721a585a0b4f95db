"""A real JupyterLab on loopback, driven through Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat

from lesson_lib import lesson_maze
from lesson_lib.drawing.panels import SIZE
from lesson_lib.drawing.renderers.maze import MazeLayout

# The headless shell is Chromium without its windows and menus, and takes less time.
CHROMIUM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUIET_KERNEL = {"PYDEVD_DISABLE_FILE_VALIDATION": "1"}  # or its debugger warns at each restart
PANEL = "jupyterapp.shell.currentWidget"
OPEN = 'path => jupyterapp.commands.execute("docmanager:open", {path}).then(it => it.revealed)'
CLOSE = f"""async () => {{
    const panel = {PANEL};
    await panel.sessionContext.shutdown();
    panel.dispose();  // closing it would ask whether to save
}}"""
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # so that every cell is in the page
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if firefox := os.environ.get("FIREFOX"):  # an ordinary Firefox, in place of Chromium
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def jupyter_lab(folder, browser):
    """Serve the folder, and give a Lab."""
    home, token = Path(folder) / ".jupyter", secrets.token_hex()
    for name, text in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"]
    options += [f"--port={port}", f"--IdentityProvider.token={token}", "--LabApp.news_url="]
    options += ["--LabApp.extension_manager=readonly"]
    places = {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
    places |= {"JUPYTER_DATA_DIR": "data", "JUPYTER_CONFIG_DIR": "config"}
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env=os.environ
            | QUIET_KERNEL
            | {name: str(home / place) for name, place in places.items()},
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(300):
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/api"):
                break
            time.sleep(0.2)
        yield Lab(Path(folder), f"http://127.0.0.1:{port}", token, browser)
    finally:
        server.terminate()
        server.wait(30)


class Lab:
    def __init__(self, folder, url, token, browser):
        self.folder, self.url, self.token, self.browser = folder, url, token, browser
        self.page = None

    def write(self, *sources):
        """Make a notebook of these code cells, and give its name."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, name, run=True, reload=False):
        """A notebook, with a new kernel. Leaving it fails if the page or the kernel had an error.

        JupyterLab takes seconds to load, so the page of the last notebook is used again, unless
        something failed there or `reload` is true.
        """
        if reload:
            self._close_page()
        try:
            self.page = self.page or self._load_page()
            tab = Tab(self.page)
            self.page.evaluate(OPEN, name)
            self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel")
            tab.wait()
            tab.listen()
            if run:
                tab.command("notebook:run-all-cells")
            yield tab
            tab.wait()
            errors = tab.errors()
            assert not errors, errors
            self.page.evaluate(CLOSE)
        except BaseException:
            with suppress(Exception):
                self.page.evaluate(CLOSE)
            self._close_page()
            raise

    def _load_page(self):
        """JupyterLab in a laptop's window, with no notebook open."""
        page = self.browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(int(os.environ.get("BROWSER_PATIENCE", 90)) * 1000)
        page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}?token={self.token}")
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored.then(() => 0)")
        return page

    def _close_page(self):
        if self.page:
            self.page.close()
        self.page = None


class Tab:
    def __init__(self, page):
        self.page, self.page_errors = page, []

    def listen(self):
        self.page.on("pageerror", lambda error: self.page_errors.append(str(error)))
        self.page.evaluate(f"""() => {{
            window.kernelErrors = [];
            window.unanswered = new Set();  // widgets' messages run beside the cells, in a subshell
            {PANEL}.sessionContext.session.kernel.anyMessage.connect((_, {{msg, direction}}) => {{
                if (direction === "send" && msg.header.msg_type === "comm_msg")
                    unanswered.add(msg.header.msg_id);
                if (msg.content.execution_state === "idle")
                    unanswered.delete(msg.parent_header.msg_id);
            }});
            {PANEL}.sessionContext.iopubMessage.connect((_, {{header, content}}) => {{
                if (header.msg_type === "error" || content.name === "stderr")
                    kernelErrors.push(content.evalue ?? content.text);
            }});
        }}""")

    def errors(self):
        """The errors since the last time of asking."""
        found, self.page_errors = self.page_errors, []
        return found + self.page.evaluate("kernelErrors.splice(0)")

    def wait(self):
        """Until the kernel has dealt with all that was sent to it, and the page has caught up."""
        kernel = f"{PANEL}.sessionContext.session.kernel"
        self.page.wait_for_function(f"{kernel}.connectionStatus === 'connected'")
        self.page.evaluate(
            f"{kernel}.requestExecute({{code: '', silent: true}}).done.then(() => 0)"
        )
        self.page.wait_for_function("!window.unanswered?.size")
        self.page.wait_for_timeout(300)
        self.page.wait_for_function("!document.querySelector('.ll-player:not([data-step])')")

    def command(self, name, arguments=None):
        run = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)"
        self.page.evaluate(run, [name, arguments or {}])
        self.wait()

    def cell(self, containing):
        """The first code cell whose source holds the text."""
        return self.page.locator(".jp-Notebook .jp-Cell").nth(self._index(containing))

    def rerun(self, containing, old="", new=""):
        """Edit a cell as a student would, and run it."""
        self.page.evaluate(
            f"""([index, old, fresh]) => {{
                const notebook = {PANEL}.content, cell = notebook.widgets[index].model.sharedModel;
                cell.setSource(cell.getSource().replace(old, fresh));
                notebook.activeCellIndex = index;
                notebook.deselectAll();
            }}""",
            [self._index(containing), old, new],
        )
        self.command("notebook:run-cell")

    def _index(self, containing):
        index = self.page.evaluate(
            f"""text => {PANEL}.content.widgets.findIndex(({{model}}) =>
                model.type === "code" && model.sharedModel.getSource().includes(text))""",
            containing,
        )
        assert index >= 0, f"no cell holds {containing!r}"
        return index


def button(where, name):
    return where.get_by_role("button", name=name).first


def point_at(where, cell):
    """Where a cell of the lesson maze is on the screen."""
    where.locator(".ll-player").scroll_into_view_if_needed()
    box = where.locator(".ll-picture").bounding_box()
    x, y = MazeLayout(lesson_maze(), SIZE).place(cell)
    return box["x"] + x * box["width"] / SIZE[0], box["y"] + y * box["height"] / SIZE[1]
