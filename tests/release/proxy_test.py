"""proxy_test.py PROGRAM: `serve` behind a real nginx, set as in docs/explorer.md. 77 means skipped."""

import contextlib
import http.client
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from runners import pipe

PAGE = (Path(__file__).resolve().parents[2] / "docs/explorer.md").read_text("utf-8")
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or ""
SITE = "games.example.org"
SETTINGS = """daemon off; master_process off; pid pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate certificate; ssl_certificate_key key;
    {documented}
    location / {{ proxy_pass {server}; proxy_set_header Host $host; }}
  }}
}}"""


class BehindNginx(unittest.TestCase):
    port: int
    trust: ssl.SSLContext

    @classmethod
    def start(cls, *command: str | Path) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, stdout=subprocess.PIPE)
        cls.addClassCleanup(process.communicate)
        cls.addClassCleanup(process.terminate)
        return process

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        serve = (
            "serve",
            "--port",
            "0",
            "--no-cache",
            "--memory",
            "1G",
            "--threads",
            "1",
            "--allow-host",
            SITE,
        )
        server = pipe(cls.start(sys.argv[1], *serve).stdout).readline().decode().strip()
        certify = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out certificate -subj /CN=test"
        subprocess.run(
            [*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
            cwd=folder,
            capture_output=True,
            check=True,
        )
        cls.trust = ssl.create_default_context(cafile=folder / "certificate")
        with socket.create_server(("127.0.0.1", 0)) as free:
            cls.port = free.getsockname()[1]
        documented = re.findall(r"(?s)```nginx\n(.*?)```", PAGE)[0].replace("http://127.0.0.1:8044/", server)
        (folder / "nginx.conf").write_text(
            SETTINGS.format(port=cls.port, documented=documented, server=server)
        )
        nginx = cls.start(NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr")
        while not (folder / "pid").exists():
            assert nginx.poll() is None
            time.sleep(0.02)

    def get(self, route: str, site: str = SITE) -> http.client.HTTPResponse:
        connection = http.client.HTTPSConnection("127.0.0.1", self.port, timeout=60, context=self.trust)
        self.addCleanup(connection.close)
        headers = {"Host": f"{SITE}:{self.port}", "Origin": f"https://{site}:{self.port}"}
        connection.request("GET", route, headers=headers | {"Accept": "application/x-ndjson"})
        return connection.getresponse()

    def test_the_page_its_files_and_the_api_are_served(self) -> None:
        for base in ("/", "/inarow/"):
            links = re.findall(r'(?:src|href)="([^"#]+)"', self.get(base + "play").read().decode())
            self.assertIn("main.js", links)
            for link in links:
                self.assertEqual(self.get(urljoin(base, link)).status, 200, link)
            self.assertIn(b'"694"', self.get(base + "api/v1/count?board=3x3&connect=3").read())

    def test_a_redirect_stays_under_the_path(self) -> None:
        location = self.get("/inarow/play/?moves=4").headers["Location"]
        self.assertEqual(urlsplit(urljoin("/inarow/play/", location)).path, "/inarow/play")

    def test_progress_is_not_held_back(self) -> None:
        with contextlib.closing(self.get("/inarow/api/v1/solve?board=9x7")) as reply:
            # A buffer of 4 KiB would hand over some dozens of reports at once.
            self.assertIn(reply.read1(65536).count(b'"progress"'), range(1, 15))

    def test_another_site_is_still_refused(self) -> None:
        self.assertEqual(self.get("/inarow/main.js", "other.example.org").status, 403)


if __name__ == "__main__":
    # Installing nginx would start a public server, so no script here does.
    if not NGINX or not shutil.which("openssl"):
        sys.exit(77)
    unittest.main(argv=sys.argv[:1])
