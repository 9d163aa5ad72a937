#!/usr/bin/env bash
# Values that are vectors, through both programs.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need_package
normal='/v1/sample/multivariate-normal?seed=1'

set_up() {
    start_daemon --max-memory 64MiB --max-body 16MiB
}

shape_is() {
    answers 200 GET "/v1/sample/$2"
    same "$(reply .shape)" "$1"
}

keyed() {
    answers "$1" POST "/v1/streams/s/sample/multivariate-normal?$3" -H "Idempotency-Key: $2"
}

test_parameters_broadcast_and_the_vector_is_the_last_axis() {
    shape_is '[1,3]' 'dirichlet?alpha=1,2,3'
    shape_is '[0,3]' 'dirichlet?alpha=1,2,3&count=0'
    shape_is '[4,1]' 'dirichlet?alpha=2&count=4'
    shape_is '[1,1,1,1,1,1,1,2,2]' 'dirichlet?alpha=1,2&shape=1,1,1,1,1,1,1,2'
    shape_is '[3,2,2]' 'multinomial?n=[[1],[2],[3]]&weights=[[1,0],[0,1]]'
    same "$(reply .values)" '[[[1,0],[0,1]],[[2,0],[0,2]],[[3,0],[0,3]]]'
    shape_is '[2,2]' 'multivariate-normal?mean=5,6&cov=[[[0,0],[0,0]],[[1,0],[0,0]]]'
    same "$(reply '[.values[0], .values[1][1]]')" '[[5,6],6]'
    alike get "$normal&mean=0,0&cov=2,1,1,3" -- get "$normal&mean=0,0&cov=[[2,1],[1,3]]"
}

test_bad_parameters_and_unknown_distributions_are_refused() {
    refuses 400 invalid-field cov GET "$normal&mean=0,0&cov=[[1,0,0,1]]"
    refuses 400 invalid-field cov GET "$normal&mean=0,0&cov=[[[1,0],[0,1]],[[1,2],[2,1]]]"
    contains "$(reply .detail)" 'matrix 1'
    refuses 400 invalid-field alpha GET '/v1/sample/dirichlet?alpha=[[1,2],[3,4]]&count=3'
    refuses 400 end-of-sequence skip GET '/v1/sample/dirichlet?alpha=1,2&skip=9223372036854775808'
    refuses 413 too-many-values count GET '/v1/sample/dirichlet?alpha=1,2&count=6e9'
    answers 404 GET /v1/sample/no-such-distribution
    contains "$(reply .detail)" multinomial
}

test_a_refusal_leaves_a_stream_and_a_retry_key_tells_parameters_apart() {
    answers 201 PUT /v1/streams/s
    refuses 400 invalid-field cov POST '/v1/streams/s/sample/multivariate-normal?mean=0,0&cov=1,2,2,1'
    same "$(get /v1/streams/s | jq -r .position)" 0
    keyed 200 one 'mean=0&cov=1'
    keyed 422 one 'mean=5&cov=1'
    keyed 422 one 'mean=0&cov=2'
    keyed 200 two 'mean=0,0&cov=2,1,1,3&count=3'
    keyed 200 two 'mean=0,0&cov=[[2,1],[1,3]]&count=3'
    same "$(header Idempotent-Replayed)" true
    same "$(get /v1/streams/s | jq -r .position)" 14
}

test_a_worker_factorises_a_covariance_and_every_format_gives_long_vectors_alike() {
    python3 - <<'END'
import numpy as np
root = np.random.default_rng(1).normal(size=(701, 710))
np.save("cov.npy", root @ root.T)
np.save("mean.npy", np.arange(701.0))
END
    setups=$(metric rngd_slow_setups_total)
    for format in npy raw csv text json; do
        rngd-client multivariate-normal --mean @mean.npy --cov @cov.npy --seed 1 --count 45 \
            --format $format -o "x.$format"
    done
    holds metric_is rngd_slow_setups_total -ge $((setups + 5))
    rngd-client multivariate-normal --mean @mean.npy --cov @cov.npy --seed 1 --skip 40 --count 5 -o end.npy
    rngd-client normal --seed 1 --shape 45,701 -o z.npy
    python3 - <<'END'
import json
import numpy as np
x = np.load("x.npy")
expected = np.load("mean.npy") + np.load("z.npy") @ np.linalg.cholesky(np.load("cov.npy")).T
np.testing.assert_allclose(x, expected, rtol=0, atol=1e-8)
np.testing.assert_array_equal(x[40:], np.load("end.npy"))
for same in (np.fromfile("x.raw").reshape(x.shape), np.loadtxt("x.csv", delimiter=","),
             np.loadtxt("x.text"), json.load(open("x.json"))["values"]):
    np.testing.assert_array_equal(x, same)
END
}

test_a_factor_must_fit_the_memory_budget() {
    python3 -c 'import numpy as np; np.save("huge.npy", np.eye(2400, dtype=np.uint8))'
    answers 413 POST /v1/sample/multivariate-normal -F mean=0 -F cov=@huge.npy
    contains "$(reply .detail)" max-memory
}

test_the_client_reads_a_covariance_as_numpy_pandas_and_r_save_it() {
    for saved in '2.5,1\r\n1,3' ',a,b\na,2.5,1.0\nb,1.0,3.0' 'a,b\n2.5,1.0\n1.0,3.0' \
        '"","a","b"\n"a",2.5,1\n"b",1,3' '"a" "b"\n"a" 2.5 1\n"b" 1 3'; do
        printf '%b\n' "$saved" >cov.csv
        alike rngd-client multivariate-normal --seed 1 --mean 0,0 --cov @cov.csv -- \
            get "$normal&mean=0,0&cov=2.5,1,1,3&format=text"
    done
    printf 'mean,std\n2.5,1.0\n0.5,3.0\n' >other.csv
    exits 1 rngd-client dirichlet --alpha @other.csv
    contains "$ERR" --column
    contains "$(rngd-client multivariate-normal --help)" 'whole rows'
}

run_cases
