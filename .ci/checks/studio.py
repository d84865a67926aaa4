"""Starts the studio of an installed penwalk, and fetches its page with all that the page names."""

import json
import re
import subprocess
import sys
import urllib.parse
import urllib.request


def fetch(url: str, token: str) -> str:
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=30) as response:
        return str(response.read().decode())


def main(program: list[str]) -> None:
    command = [*program, "serve", "--listen", "127.0.0.1:0", "--json"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            opened = json.loads(server.stdout.readline())
            home = urllib.parse.urljoin(opened["url"], "/")
            page = fetch(home, opened["token"])
            files = re.findall(r'(?:src|href)="([^":#]+\.(?:js|css))"', page)
            if not files:
                sys.exit("the studio's page names no script or style")
            for file in files:
                if not fetch(urllib.parse.urljoin(home, file), opened["token"]):
                    sys.exit(f"the studio's {file} is empty")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1:])
