"""The page that phones open, and the HTTP routes behind it. docs/maintainers/page.md describes both."""

from brickref.device.web.phones import Phones

__all__ = ["Phones"]
