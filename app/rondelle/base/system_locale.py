"""Ask the operating system for the user's locale, without changing this process's own."""

import locale
import os
import subprocess
import sys


def locale_name(category: str) -> str:
    """Return a name such as `pt_BR.UTF-8`, or "" if the system does not say.

    `category` is the environment variable for the purpose at hand, such as `LC_PAPER`.
    """
    for variable in ("LC_ALL", category, "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    try:
        if sys.platform == "win32":
            import ctypes

            return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
        if sys.platform == "darwin":
            return subprocess.check_output(["defaults", "read", "-g", "AppleLocale"], text=True, timeout=2)
    except (OSError, subprocess.SubprocessError):
        pass
    return ""
