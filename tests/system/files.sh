#!/usr/bin/env bash
# Ids and arrays as the parts of a multipart form, and show_ids.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
words='/v1/sample/words?seed=1'
counts='/v1/sample/multinomial?seed=1&n=1e6'
form=(-H 'Content-Type: multipart/form-data; boundary=B')

set_up() {
    start_daemon --max-memory 8MiB
}

values() {
    get "$@" | jq -c .values
}

# reads PATH NAME CONTENT JSON [OPTION]: a file gives what that JSON does.
reads() {
    printf '%b' "$3" >file
    alike values "$1&${5:-}" -F "$2=@file" -- values "$1" -d "{\"$2\": $4}"
}

# names PATH NAME CONTENT WORDS
names() {
    printf '%b' "$3" >file
    refuses 400 malformed-body "$2" POST "$1" -F "$2=@file"
    contains "$(reply .detail)" "$4"
}

test_ids_come_from_a_table_or_json() {
    ids='["007", "a,b", "é"]'
    reads "$words" ids '\xEF\xBB\xBFn,user_id\r\n1,007\r\n2,"a,b"\r\n3,é\r\n' "$ids"
    reads "$words" ids 'n;who\n1;007\n2;a,b\n3;é\n' "$ids" column=who
    reads "$words" ids "\n$ids\n" "$ids"
    reads "$words" ids 'id\n7\n' '["id", 7]' header=no
    for content in 'id\na\nb\n' '["a","b"]'; do
        printf '%b' "$content" | iconv -t UTF-16 >file
        alike values "$words" -F ids=@file -- values "$words&ids=a,b"
    done
    alike values "$words" -F $'ids=id\na\nb' -- values "$words&ids=a,b"
    alike values "$words" -F ids=id -F ids=7.0 -- values "$words&ids=id,7.0"
    names "$words" ids 'id\n7.0\n8.0\n' 'ids, line 2: "7.0"'
    names "$words" ids 'who\n1\n2\n' header=yes
    names "$words" ids 'id\na\n\xE9\n' 'line 3'
    names "$words" ids '\xEF\xBB\xBF\xEF\xBB\xBF\xFF\xFEa b c d ' 'UTF-8' # it is decoded once
    names "$words" ids '{"ids": ["a"]}' 'JSON object'
    refuses 400 duplicate-field ids POST "$words" -F ids=@file -F ids=@file
}

test_ids_come_from_npy() {
    need_package
    python3 - <<'END'
import numpy
numpy.save("i1.npy", numpy.array([-128, 7], "i1"))
numpy.save("i8.npy", numpy.array([[-128], [7]], ">i8"))
numpy.save("S.npy", numpy.array([b"-128", b"7"]))
numpy.save("u8.npy", numpy.array([2**64 - 1], "u8"))
numpy.save("U.npy", numpy.array(["007", "\U0001F600"], "<U12"))
numpy.save("big-U.npy", numpy.array(["007", "\U0001F600"], ">U3"))
numpy.save("empty.npy", numpy.array(["a", ""]))
numpy.save("wide.npy", numpy.zeros((2, 2), int))
numpy.save("f.npy", [7.0])
END
    for file in i1 i8 S; do alike values "$words" -F ids=@$file.npy -- values "$words&ids=-128,7"; done
    for file in U big-U; do alike values "$words" -F ids=@$file.npy -- values "$words&ids=007,%F0%9F%98%80"; done
    alike values "$words" -F ids=@u8.npy -- values "$words&ids=18446744073709551615"
    refuses 400 invalid-field ids POST "$words" -F ids=@empty.npy
    contains "$(reply .detail)" 'ids[1] is empty'
    refuses 400 invalid-field ids POST "$words" -F ids=@wide.npy
    refuses 400 malformed-body ids POST "$words" -F ids=@f.npy
    refuses 400 malformed-body weights POST "$counts" -F weights=@U.npy
    refuses 400 invalid-field column POST "$words&column=1" -F ids=@U.npy
}

test_an_array_comes_from_a_table() {
    reads "$counts" weights 'arm;w\nA;8 %\nB;92%\n' '[0.08, 0.92]'
    reads "$counts" weights '0\n5\n1\n' '[5, 1]' header=yes
    reads "$counts" weights '1,5\n2,5\n' '[1.5, 2.5]' decimal=comma
    reads '/v1/sample/multivariate-normal?seed=1&mean=0,0' cov ',a,b\na,2,1\nb,1,3\n' '[[2, 1], [1, 3]]'
    reads '/v1/sample/integers?seed=1&min=0' max 'max\n9007199254740993\n5\n' '[9007199254740993, 5]'
    reads '/v1/special/erf?' x 'id,x\na,\nb,2\n' '["NaN", 2]'
    names "$counts" weights '0\n5\n1\n3\n' header=yes
    names "$counts" weights 'weights\n1\n\n3\n' 'weights, line 3'

    printf 'who,mu\na,10\nb,20\n' >file
    alike values '/v1/sample/normal?seed=1&column=who,mu' -F ids=@file -F mean=@file -- \
        values '/v1/sample/normal?seed=1&ids=a,b&mean=10,20'

    printf '7\n8\n' >ids
    printf '0\n10\n20\n' >file
    refuses 400 malformed-body mean POST '/v1/sample/normal?seed=1' -F ids=@ids -F mean=@file
    contains "$(reply .detail)" 'header=,yes'
    for header in ,yes no,yes; do
        alike values "/v1/sample/normal?seed=1&header=$header" -F ids=@ids -F mean=@file -- \
            values '/v1/sample/normal?seed=1&ids=7,8&mean=10,20'
        alike rngd-client normal --seed 1 --ids @ids --mean @file --header $header -- \
            rngd-client normal --seed 1 --ids 7,8 --mean 10,20
    done
}

test_a_table_is_the_same_draw_to_a_retry_key() {
    answers 201 PUT /v1/streams/s -d seed=1
    printf 'w\n10%%\n70%%\n' >file
    draw=('/v1/streams/s/sample/categorical?count=20' -H 'Idempotency-Key: k')
    alike values "${draw[@]}" -F weights=@file -- values "${draw[@]}" -d weights=0.1,0.7
}

test_a_table_is_charged_to_the_budget() {
    yes 1 | head -n 400000 >file || true
    refuses 413 too-much-memory - POST "$words" -F ids=@file
}

test_each_row_begins_with_its_id() {
    ones='/v1/sample/integers?min=1&max=1&seed=1&show_ids=true'
    ids='{"ids": ["a,\"b", "=1+1", -5, "-x", " c", "\td"]}'
    same "$(get "$ones&format=csv&shape=2,1" -d "$ids")" \
        $'"a,""b",1,1\n\'=1+1,1,1\n-5,1,1\n\'-x,1,1\n" c",1,1\n\'\td,1,1'
    same "$(get "$ones&format=text&count=3&slice=-2:,1:" -d "$ids")" $' c\t1 1\n?d\t1 1'
    same "$(get "$ones&format=text&count=2&slice=1" -d "$ids")" $'=1+1\t1 1'
    for wrong in 'ids=a' 'ids=a&format=npy' format=csv; do
        refuses 400 invalid-field show_ids GET "$ones&$wrong"
    done

    # Long enough that rows and ids straddle the reply's blocks.
    awk 'BEGIN { for (i = 0; i < 3000; i++) printf "%0" (i % 40 ? 1 : 4096) "d\n", i }' >file
    normal='/v1/sample/normal?seed=1&format=csv&count=7'
    get "$normal" -F ids=@file >plain
    alike get "$normal&show_ids=true" -F ids=@file -- paste -d , file plain
}

test_a_form_is_whole_or_refused() {
    part='--B\r\nContent-Disposition: form-data; name="count"\r\n\r\n3\r\n'
    for ending in '--B--' '--B--\r\n\r\n'; do
        printf '%b' "$part$ending" >file
        alike values "$words" "${form[@]}" --data-binary @file -- values "$words&count=3"
    done
    for boundary in '"B"' 'B; charset=UTF-8'; do
        alike values "$words" "${form[@]/=B/=$boundary}" --data-binary @file -- values "$words&count=3"
    done
    alike values "$words" "${form[@]}" --data-binary $'--B--\r\n' -- values "$words"
    refuses 400 malformed-body - POST "$words" --data-binary @file
    refuses 400 malformed-body - POST "$words" "${form[@]/=B/=C}" --data-binary @file
    for body in "$part" "$part--B"; do
        printf '%b' "$body" >file
        refuses 400 malformed-body - POST "$words" "${form[@]}" --data-binary @file
    done
    printf '%b' "${part//\"/}--B--" >file
    alike values "$words" "${form[@]}" --data-binary @file -- values "$words&count=3"
    refuses 400 invalid-field weights POST "$counts" -F weights=1 -F weights= -F weights=2
}

run_cases
