#!/usr/bin/env bash
# What the engines need of the daemon: secret words, spares that last, and one jump for a stream.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

# draw STREAM QUERY: prints normals, one a line.
draw() {
    get "/v1/streams/$1/sample/normal?format=text&$2" -X POST
}

start_daemon

secret='/v1/sample/words?engine=secure&count=4&format=text'
get "$secret" >first
get "$secret" >second
exits 1 cmp first second
answers 200 GET '/v1/sample/binomial?engine=secure&n=1000&p=0.4'
same "$(reply '[.state.seed, .state.position]')" '[null,null]'
refuses 400 invalid-field seed GET '/v1/sample/normal?engine=secure&seed=0'
refuses 400 invalid-field skip GET '/v1/sample/normal?engine=secure&skip=1'
refuses 400 invalid-field engine PUT /v1/streams/secret -d engine=secure

# Each precision keeps its own spare, across a crash.
answers 201 PUT /v1/streams/pairs -d 'engine=xorwow&seed=5'
wide=$(draw pairs method=box-muller)
narrow=$(draw pairs 'method=box-muller&dtype=float32')
kill_daemon
start_daemon
answers 200 GET /v1/streams/pairs
same "$(reply '[.position, .spare64, .spare32]')" '["6","0","4"]'
pair='/v1/sample/normal?engine=xorwow&seed=5&method=box-muller&count=2&format=text'
same "$wide"$'\n'"$(draw pairs method=box-muller)" "$(get "$pair")"
same "$narrow"$'\n'"$(draw pairs 'method=box-muller&dtype=float32')" \
    "$(get "$pair&dtype=float32&position=4")"

far='engine=mt19937-64&seed=1&position=4611686018427387904'
answers 201 PUT /v1/streams/far -d "$far"
before=$(metric rngd_slow_setups_total)
values=$(for _ in 1 2 3 4 5; do draw far count=1000; done)
same "$(($(metric rngd_slow_setups_total) - before))" 1
same "$values" "$(get "/v1/sample/normal?$far&count=5000&format=text")"

# Paddle's binomial has no next state, so a stream cannot serve it.
answers 200 GET '/v1/sample/binomial?engine=mt19937-64&seed=42&method=paddle&n=10&p=0.2&count=2'
same "$(reply '[.values, .next, .params.param_dtype]')" '[[3,1],null,"float32"]'
refuses 400 invalid-field method POST '/v1/streams/far/sample/binomial?method=paddle&n=10&p=0.2'

answers 201 PUT /v1/streams/points -d 'engine=sobol32&dimensions=2&position=8589934590'
refuses 400 invalid-field count POST /v1/streams/points/sample/uniform?count=1
answers 200 POST /v1/streams/points/sample/uniform?count=2
answers 409 POST /v1/streams/points/sample/uniform?count=2

refuses 400 invalid-field seed GET /v1/sample/uniform?engine=mt19937
refuses 400 invalid-field seed GET '/v1/sample/uniform?engine=mrg32k3a&seed=4294967087'
refuses 400 invalid-field dimensions GET '/v1/sample/uniform?engine=xorwow&dimensions=0'
refuses 400 invalid-field method GET '/v1/sample/normal?engine=pcg64&method=box-muller'
refuses 400 invalid-field engine GET '/v1/sample/binomial?engine=sobol32&dimensions=1&n=5&p=0.5'
stop_daemon
