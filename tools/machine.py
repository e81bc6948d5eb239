"""The hardware that figures were measured on."""

from pathlib import Path


def cpu_name() -> str:
    """With its family and model, since virtual machines often give only the maker."""
    first = Path("/proc/cpuinfo").read_text().split("\n\n")[0]
    fields = {
        name.strip(): value.strip()
        for name, _, value in (line.partition(":") for line in first.splitlines())
    }
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
