from .classes import with_every_class as with_every_class
