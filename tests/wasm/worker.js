// An empty module worker, in which the tests run their scenarios.
