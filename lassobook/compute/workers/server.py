"""What the server imports first."""

import signal

from lassobook.compute.garbage import collect_seldom

collect_seldom()
# Until the rest is loaded, Ctrl-C ends it without a traceback.
signal.signal(signal.SIGINT, signal.SIG_DFL)
