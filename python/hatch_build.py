"""Builds the Go program into the wheel, as the script `periscope`.

GOOS and GOARCH choose the platform. `make dist` also sets PERISCOPE_RELEASE, which is what
--version prints, and PERISCOPE_NOTICES, a file with the licences of the program's libraries.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so one Linux wheel serves both C libraries. Go itself needs macOS 12.
PLATFORM_TAGS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}

# What `go build` reads. A source archive has a copy of each under go/.
GO_SOURCES = ["go.mod", "go.sum", "spec.go", "openapi.yaml", "ai", "api", "bench", "cmd", "engine", "internal"]
GO_SOURCES += ["llm", "web"]


class GoBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        module = root / "go" if (root / "go").is_dir() else root.parent
        self.scratch = tempfile.TemporaryDirectory()
        if self.target_name == "sdist":
            build_data["force_include"].update({str(module / name): f"go/{name}" for name in GO_SOURCES})
            return
        if not shutil.which("go"):
            raise RuntimeError("Building periscope-games from source needs Go: install it, or install a wheel.")

        system, architecture = go(module, "env", "GOOS", "GOARCH").split()
        program = Path(self.scratch.name, "periscope.exe" if system == "windows" else "periscope")
        release = os.environ.get("PERISCOPE_RELEASE", self.metadata.version)
        go(module, "build", "-ldflags", f"-s -w -X main.release={release}", "-o", str(program), "./cmd/periscope")

        build_data["pure_python"] = False
        build_data["shared_scripts"][str(program)] = program.name
        if platform := PLATFORM_TAGS.get((system, architecture)):
            build_data["tag"] = f"py3-none-{platform}"
        else:
            build_data["infer_tag"] = True
        if notices := os.environ.get("PERISCOPE_NOTICES"):
            build_data["extra_metadata"][notices] = "THIRD_PARTY_NOTICES.txt"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def go(module: Path, *arguments: str) -> str:
    # The caller's own settings win, so that CI can reuse what it has already compiled.
    environment = {"CGO_ENABLED": "0", "GOFLAGS": "-trimpath -buildvcs=false", **os.environ}
    return subprocess.check_output(["go", *arguments], cwd=module, env=environment, text=True)
