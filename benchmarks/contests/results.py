"""What a contest finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    work: str
    seconds: float
    peers: dict[str, float]  # each one's seconds
    target: float  # for the fastest peer's time over ours
    remark: str = ""

    HEADING = ("work", "mwealign", "peers", "times faster", "target", "")

    def row(self):
        peers = ", ".join(f"{name} {_time(seconds)}" for name, seconds in self.peers.items())
        ratio = min(self.peers.values()) / self.seconds
        return self.work, _time(self.seconds), peers, f"{ratio:.1f}", self.target, self.remark


def _time(seconds):
    if seconds < 0.05:
        return f"{1000 * seconds:.1f} ms"
    return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 100 else 0}f} s"
