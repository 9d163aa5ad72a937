# The OpenAPI description and the playground.
