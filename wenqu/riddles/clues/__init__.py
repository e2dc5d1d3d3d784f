"""The solvers that need no model. Each is made for one riddle and then asked about words."""
