import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from tests.browser.fixtures import NAME
from tests.browser.lesson import teach_the_classic_lesson
from tests.servers import Server, eventually, free_port, listens

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
GUIDE = Path(__file__).parents[2] / "docs" / "operating.md"
CONFIG = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
  access_log access.log;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }}
}}
"""


@pytest.mark.skipif(not NGINX, reason="nginx is missing. Get it with: apt-get install nginx, or brew install nginx")
@pytest.mark.slow
def test_a_whole_lesson_behind_the_guides_nginx_under_a_sub_path_with_tls(device, sqlite_url, tmp_path):
    port = free_port()
    public = f"https://{NAME}:{port}/monty/"
    certify = f"openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN={NAME}"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with Server(sqlite_url, "--public-url", public) as server:
        location = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1].replace("8000", str(server.port))
        (tmp_path / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
            try:
                eventually(lambda: listens(port))
                teach_the_classic_lesson(partial(device, base=public, ignore_https_errors=True), check=check_cookies)
            finally:
                nginx.kill()
    requests = re.findall(r'"\w+ (\S+) HTTP/1.1" (\d+) (\d+) "(.*?)"', (tmp_path / "access.log").read_text())
    assert all(path.startswith("/monty/") and "key" not in path + referer for path, _, _, referer in requests)
    assert {status for _, status, _, _ in requests} <= {"200", "204", "303", "401", "499"}


def check_cookies(page):
    assert all(c["secure"] and c["httpOnly"] and c["path"].startswith("/monty") for c in page.context.cookies())
