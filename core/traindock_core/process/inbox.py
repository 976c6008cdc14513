"""Hold what the parent has sent to this child process. `child_main` fills these objects, and tasks read them."""

import queue
import threading

STOP = threading.Event()  # set when the parent asks the task to stop at its next good moment
ORDERS: queue.SimpleQueue[bytes] = queue.SimpleQueue()  # a task that takes many orders reads the later ones here
