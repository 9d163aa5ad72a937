#!/usr/bin/env bash
# rngd-client special reads files as people save them, and names what is unclear.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

set_up() {
    start_daemon
    expected=$(get '/v1/special/gamma?x=3,4.5&format=text')
}

# reads CONTENT [OPTION]...: it must hold 3 and 4.5.
reads() {
    printf '%b' "$1" >in.csv
    exits 0 rngd-client special gamma --input in.csv "${@:2}"
    same "$OUT" "$expected"
}

# names WORDS CONTENT [OPTION]...
names() {
    printf '%b' "$2" >in.csv
    exits 1 rngd-client special gamma --input in.csv "${@:3}"
    contains "$ERR" "$1"
}

test_plain_lists_are_read_in_any_encoding() {
    reads '3\n4.5'
    reads '3 4.5\n'
    reads '\xEF\xBC\x93\n4\xEF\xBC\x8E5\n'
    reads '3, 4.5\n'
    reads ' 3.0 \r\r+45E-1\r'
    reads '\xEF\xBB\xBFx\r\n3\r\n\r\n4.5\r\n'
    reads '"x"\n"3"\n"4.5"\n'
    reads '# a note, 2026\n3\n4.5\n'
    reads 'Results for 2026; draft\n\nvalue\n3\n4.5\n'
    reads '\xFF\xFE3\0\r\0\n\0\x34\0.\0\x35\0'
}

test_the_column_of_a_table_is_found() {
    reads ',value\n0,3\n1,4.5\n'
    reads ',0\n0,3\n1,4.5\n'
    reads ',0\na,3\nb,4.5\n'
    reads ',0,1\n0,7,3\n1,8,4.5\n' --column 3
    reads 'name,value\n"a, b",3\nc,4.5\n,\n'
    reads 'id;x\n1;3\n2;4,5\n'
    reads 'sep=;\nTitle;;\nid;size;\n1;3,0;\n2;4,5;\n' --column Size
    reads 'id\tsize\n1\t3\n2\t4,5\n' --column 2
    reads 'name size\na 3\nb 4.5\n' --column size
}

test_a_decimal_comma_is_read_only_where_it_is_clear() {
    reads 'x\n"3,0"\n"4,5"\n'
    reads 'x\n3\n4,5\n' --decimal comma
    printf 'id;x\n1;1.234,5\n2;1 000,5\n' >in.csv
    alike rngd-client special log1p --input in.csv -- get '/v1/special/log1p?x=1234.5,1000.5&format=text'
    names 'decimal comma' '3,0\n4,5\n'
    names 'decimal comma' 'x\n3,0\n4,5\n' --column x
    names 'decimal comma' '3\n4,5\n'
    names 'line 2: "1,234"' 'id;x\n1;1,234\n'
    names 'line 3: "4.5"' 'id;x\n1;3,5\n2;4.5\n'
    for unclear in '1,5 200,5 300,5' '0,5, 0,7' 'x\n1.234,5' 'x\n1 234,5' '\xE2\x88\x920,5'; do
        names 'decimal comma' "$unclear\n"
    done
}

test_an_unclear_column_or_cell_is_named() {
    names 'one of: a, b' 'a,b\n1,3\n2,4.5\n'
    names 'which column' ',0.1\n-0.25,0.2\n0.7,0.3\n'
    names 'which column' 'a,b\n,3\n2,4.5\n'
    names 'no column "c"' 'a,b\n1,3\n2,4.5\n' --column c
    names 'line 1: "1O"' '1O\n3\n'
    names 'line 2: "#N/A"' '3\n#N/A\n4\n'
    names 'line 2: "total"' '3\ntotal\n4\n'
    names 'line 2: "about 3"' 'id,size\na,about 3\nb,4.5\n' --column 2
    names 'line 2: "three"' 'x\nthree\n4.5\n'
    names 'line 4: this row looks like a total' 'id,x\na,3\nb,4.5\nTotal,7.5\n'
    names 'no numbers' '\n'
    names 'save a spreadsheet as CSV' 'PK\3\4\0\0'
}

test_arguments_come_from_the_command_line_a_pipe_or_npy() {
    alike rngd-client special zeta -- get '/v1/special/zeta?x=2,4&q=1,3&format=text' <<<$'q,x\n1,2\n3,4'
    alike rngd-client special zeta 2 1 -- rngd-client special zeta --q 1 2
    echo 1 >q.txt
    alike rngd-client special zeta --q @q.txt 2 4 -- get '/v1/special/zeta?x=2,4&q=1&format=text'
    same "$(rngd-client special gamma 2 -1 | xargs)" '1.0 NaN'
    exits 1 rngd-client special gamma 0,5
    contains "$ERR" 'decimal point'

    get '/v1/sample/normal?mean=3,4.5&std=0&format=npy' >in.npy
    same "$(rngd-client special gamma --input in.npy)" "$expected"
}

test_misused_flags_are_named() {
    printf 'id;x\n1;1.234,5\n2;1 000,5\n' >in.csv
    for wrong in '--decimal dot' '--header 1' '--column 1'; do
        # shellcheck disable=SC2086 # a flag and its value
        exits 2 rngd-client special zeta --input in.csv $wrong
        contains "$ERR" "${wrong% *}"
    done
}

test_a_file_that_breaks_off_as_utf_16_is_not_read_in_part() {
    printf '\xFF\xFE1\0\n\0003\0\n\0\0\xD8x\0\n\0005\0' >broken.txt
    exits 1 rngd-client categorical --weights @broken.txt
    contains "$ERR" 'broken.txt starts like UTF-16'
}

run_cases
