# Tests of generators, engines and samplers.
