import signal

# A shell starts a background job with Ctrl-C ignored, and its children inherit that. The tests
# that interrupt an endless search would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
