#!/usr/bin/env bash
# Stateless draws: values, formats, replays and refusals.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

set_up() {
    start_daemon --max-count 1e8
}

# Random123's, for a zero key and counter.
test_words_are_the_known_answer() {
    answers 200 GET '/v1/sample/words?seed=0&count=4'
    same "$(reply .values)" '[1713891541,3781805453,3159862348,2600524760]'
    same "$(reply '[.dtype, .shape, .state.position, .next.position]')" '["uint32",[4],"0","4"]'
    same "$(header Rngd-Next)" 'engine=philox4x32-10&seed=0&subsequence=0&position=4'
    same "$(header Cache-Control) $(header Rngd-Dtype) $(header Rngd-Shape)" 'no-store uint32 4'
    same "$(get '/v1/sample/words?seed=0&count=2&format=raw' | od -An -tu4 | xargs)" '1713891541 3781805453'
    # (1713891541 >> 8) / 2^24
    same "$(get '/v1/sample/uniform?seed=0&dtype=float32&format=text')" 0.3990464210510254
}

# With its example parameters.
test_every_distribution_can_be_replayed_continued_and_sliced() {
    answers 200 GET /v1/distributions
    reply '.distributions[] | select(.one_axis | not) | "\(.name)?" + ([.params[] |
        select(.example != null) | "\(.name)=\([.example] | flatten | join(","))&"] | add // "")' >draws
    holds test "$(wc -l <draws)" -ge 5
    while read -r draw; do
        answers 200 GET "/v1/sample/${draw}count=3000&format=text"
        mv body whole
        state=$(header Rngd-State)
        answers 200 GET "/v1/sample/${draw}count=7&format=text&$state"
        get "/v1/sample/${draw}count=2993&format=text&$(header Rngd-Next)" >>body
        holds cmp body whole
        same "$(get "/v1/sample/${draw}skip=2999&format=text&$state")" "$(tail -n 1 whole)"
    done <draws
}

# Also where the reply is generated as it is sent.
test_formats_agree() {
    draw='/v1/sample/normal?seed=1&shape=3000,4'
    get "$draw&format=csv" >csv
    same "$(get "$draw" | jq -c '.values | flatten')" "$(tr , '\n' <csv | jq -cs .)"
    same "$(get "$draw" -H 'Accept: text/plain' | tr ' ' ,)" "$(cat csv)"
    get "$draw&format=npy" -o npy
    get "$draw&format=raw" -o raw
    same "$(wc -c <raw)" $((8 * 12000))
    holds cmp --ignore-initial=128:0 npy raw
    contains "$(get "$draw&format=npy&dtype=bfloat16" -o npy && head -c 128 npy | tail -c 118)" "'<f4'"
    same "$(wc -c <npy)" $((128 + 4 * 12000))
    same "$(curl -sS -I -o /dev/null -o /dev/null -w '%{http_code}' "$URL$draw" "$URL$draw")" 200200
}

test_json_holds_empty_shapes_arrays_and_infinity() {
    answers 200 GET '/v1/sample/normal?shape=2,0'
    same "$(reply .values)" '[[],[]]'
    answers 200 POST /v1/sample/normal -d '{"mean": [[0, 1], [2, 3]], "std": 0}'
    same "$(reply '[.shape, .params, .values]')" '[[2,2],{"std":0},[[0,1],[2,3]]]'
    answers 200 GET '/v1/sample/truncated-normal?min=0'
    same "$(reply .params.max)" Infinity
}

test_bad_fields_and_sizes_are_refused() {
    refuses 400 invalid-field std GET '/v1/sample/normal?std=-1'
    refuses 400 invalid-field p GET '/v1/sample/binomial?n=5'
    refuses 400 invalid-field mean GET '/v1/sample/normal?count=3&mean=1,2'
    refuses 400 invalid-field shape GET '/v1/sample/normal?count=3&shape=3'
    refuses 400 invalid-field shape GET '/v1/sample/normal?shape=1,1,1,1,1,1,1,1,1'
    refuses 400 invalid-field dtype GET '/v1/sample/binomial?n=5&p=0.5&dtype=float32'
    refuses 400 invalid-field seed GET '/v1/sample/normal?seed=18446744073709551616'
    refuses 400 invalid-field mean POST /v1/sample/normal -d '{"mean": null}'
    answers 400 GET '/v1/sample/normal?position=18446744073709551615'
    same "$(reply .code)" end-of-sequence
    refuses 413 too-many-values count GET '/v1/sample/normal?count=100000001'
    refuses 413 too-many-values shape GET '/v1/sample/normal?shape=1e15,0'
}

test_a_wrong_path_or_method_gets_a_hint() {
    refuses 404 not-found - GET /v1/sample/nromal
    contains "$(reply .detail)" 'did you mean "normal"'
    refuses 404 not-found - GET /v1/sample/randint
    contains "$(reply .detail)" 'did you mean "integers"'
    refuses 405 method-not-allowed - DELETE /v1/sample/normal
    same "$(header Allow)" 'GET, HEAD, POST'
}

run_cases
