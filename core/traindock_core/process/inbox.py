"""Hold what the parent has sent to this child process. `child_main` fills these objects, and handlers read them."""

import queue
import threading

STOP = threading.Event()  # set when the parent asks the handler to stop at its next good moment
ORDERS: queue.SimpleQueue[bytes] = queue.SimpleQueue()  # a handler that takes many orders reads the later ones here
