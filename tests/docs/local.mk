# Tests of the OpenAPI description, the playground, the examples and the manual.
