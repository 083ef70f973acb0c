import sys

from brickref.device.cli import main

sys.exit(main())
