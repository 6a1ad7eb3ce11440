import sys

from sidlab.pipeline.cli import main

sys.exit(main())
