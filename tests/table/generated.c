/* Random tables in every dialect give a value for each row, or name the line that was spoilt. */
#include <string.h>

#include "outcome.h"

#define PICK(...) \
    ((const char *[]){__VA_ARGS__})[test_random_below(COUNT_OF(((const char *[]){__VA_ARGS__})))]

struct writer {
    char text[8192], values[1024];
    size_t line; /* the one being written */
    const char *delimiter, *newline;
    bool has_decimal_comma;
    size_t width, chosen;
};

static bool one_in(uint64_t n)
{
    return test_random_below(n) == 0;
}

static void put(struct writer *writer, const char *text)
{
    for (; *text; text++) {
        size_t length = strlen(writer->text);
        writer->line += *text == '\n';
        snprintf(writer->text + length, sizeof writer->text - length, "%s",
                 *text == '\n' ? writer->newline : (char[]){*text, '\0'});
    }
}

static void expect(struct writer *writer, const char *value)
{
    size_t length = strlen(writer->values);
    snprintf(writer->values + length, sizeof writer->values - length, "%s%s", length ? " " : "",
             value);
}

static void put_value(struct writer *writer, bool may_be_missing)
{
    bool is_quoted = one_in(4);
    char number[32];

    if (may_be_missing && one_in(4)) {
        bool shows_empty = writer->width > 1 && *writer->delimiter != ' ';
        put(writer, PICK("NA", "\"\"", shows_empty ? "" : "NaN"));
        expect(writer, "nan");
        return;
    }
    snprintf(number, sizeof number, "%.2f", (double)test_random_below(2000) - 999.75);
    expect(writer, number);
    if (writer->has_decimal_comma)
        *strchr(number, '.') = ',';
    put(writer, is_quoted ? "\"" : "");
    put(writer, number);
    put(writer, is_quoted ? "\"" : "");
}

/* With `fault` in the chosen column, unless that is NULL. Returns the row's first line. */
static size_t put_row(struct writer *writer, const char *fault, bool may_be_missing)
{
    size_t line = writer->line;

    for (size_t column = 0; column < writer->width; column++) {
        put(writer, column ? writer->delimiter : "");
        if (column != writer->chosen)
            put(writer,
                PICK("a", "7", "#2", "\"b, c; d\"", "\"two\nlines\"", "\"5\"\"\"", "\xC3\xA9"));
        else if (fault)
            put(writer, fault);
        else
            put_value(writer, may_be_missing);
    }
    put(writer, "\n");
    return line;
}

static void put_top(struct writer *writer)
{
    *writer = (struct writer){.line = 1,
                              .delimiter = PICK(",", ";", "\t", "|", " ", "   "),
                              .newline = PICK("\n", "\r\n", "\r"),
                              .width = 1 + test_random_below(4)};
    writer->chosen = test_random_below(writer->width);
    writer->has_decimal_comma = writer->width > 1 && strchr(";\t", *writer->delimiter) && one_in(2);

    put(writer, PICK("", "\xEF\xBB\xBF"));
    put(writer, PICK("", "Results of March\n", "A title\n\n", "# made by hand, in 2026\n"));
    for (size_t column = 0; column < writer->width; column++) {
        put(writer, column ? writer->delimiter : "");
        put(writer, column == writer->chosen ? PICK("size", "\"Size\"") : "other");
    }
    put(writer, "\n");
}

/* Returns the line of the fault. */
static size_t put_table(struct writer *writer, const char *fault)
{
    size_t rows = 2 + test_random_below(12), spoilt = test_random_below(rows), line = 0;
    size_t sound = (spoilt + 1 + test_random_below(rows - 1)) % rows;

    put_top(writer);
    for (size_t row = 0; row < rows; row++) {
        put(writer, one_in(6) ? PICK("\n", "     \n", "# a \"note, later\n") : "");
        size_t first_line = put_row(writer, row == spoilt ? fault : NULL, row != sound);
        line = row == spoilt ? first_line : line;
    }
    return line;
}

static const struct outcome *read_back(const struct writer *writer)
{
    return outcome_of(writer->text, strlen(writer->text), (struct table_request){.column = "size"});
}

START_TEST(every_row_gives_its_value)
{
    struct writer writer;

    for (size_t trial = test_trials(20000); trial > 0; trial--) {
        put_table(&writer, NULL);
        const struct outcome *outcome = read_back(&writer);
        require(strcmp(outcome->values, writer.values) == 0, "\n%s\ngave %s%s", writer.text,
                outcome->values, outcome->table.refusal);
    }
}
END_TEST

START_TEST(a_fault_is_named_by_its_line)
{
    struct writer writer;
    char expected[64];

    for (size_t trial = test_trials(20000); trial > 0; trial--) {
        const char *fault = PICK("<LOD", "1O", "three", "#N/A", "5kg", "?");
        snprintf(expected, sizeof expected, "t, line %zu: \"%s\" is not a number",
                 put_table(&writer, fault), fault);
        const struct outcome *outcome = read_back(&writer);
        require(strcmp(outcome->table.refusal, expected) == 0, "\n%s\ngave %s%s", writer.text,
                outcome->values, outcome->table.refusal);
    }
}
END_TEST

/* Whatever stands in a list, its numbers keep their places, or it is refused. */
START_TEST(no_number_of_a_list_changes_its_place)
{
    for (size_t trial = test_trials(20000); trial > 0; trial--) {
        struct writer writer = {.newline = PICK("\n", "\r\n")};
        const size_t rows = 3 + test_random_below(5), spoilt = test_random_below(2 * rows);

        put(&writer, PICK("weights\n", "A title\n\nw\n", "Title\nx\n"));
        for (size_t row = 0; row < rows; row++) {
            const char *value = PICK("0", "1", "2.5", "30");
            put(&writer, row == spoilt && row + 1 < rows
                             ? PICK("", " ", "\"\"", "ND", "-", "#NV", "Err:502", "spilt")
                             : value);
            put(&writer, "\n");
            expect(&writer, value);
        }
        for (char *blank; (blank = strchr(writer.values, ' '));)
            *blank = '~';
        const struct outcome *outcome = outcome_of(writer.text, strlen(writer.text),
                                                   (struct table_request){.purpose = TABLE_LIST});
        require(spoilt + 1 < rows ? strstr(outcome->table.refusal, ", line ") != NULL
                                  : strcmp(outcome->values, writer.values) == 0,
                "\n%s\ngave %s%s", writer.text, outcome->values, outcome->table.refusal);
    }
}
END_TEST

START_TEST(every_id_is_exact)
{
    for (size_t trial = test_trials(20000); trial > 0; trial--) {
        struct writer writer = {.delimiter = PICK(",", ";", "\t", "|"),
                                .newline = PICK("\n", "\r\n")};
        const size_t width = 1 + test_random_below(3), chosen = test_random_below(width);
        char ids[256] = "";

        put(&writer, PICK("", "\xEF\xBB\xBF", "Users of March\n", "# a note, by hand\n"));
        for (size_t row = 0, rows = 2 + test_random_below(9); row < rows; row++) {
            const char *id =
                row ? PICK("007", "NA", "#2", "a b", "1,5", "x;y|z", "5 %") : "user_id";
            const char *quote = strpbrk(id, writer.delimiter) || one_in(4) ? "\"" : "";
            for (size_t column = 0; column < width; column++) {
                put(&writer, column ? writer.delimiter : "");
                put(&writer, column == chosen ? quote : PICK("a", "7", "\"b, c\""));
                put(&writer, column == chosen ? id : "");
                put(&writer, column == chosen ? quote : "");
            }
            put(&writer, width > 1 && one_in(6) ? "\n\n" : "\n");
            if (row > 0)
                snprintf(ids + strlen(ids), 16, "%s%s", row > 1 ? "~" : "", id);
        }
        const struct outcome *outcome = outcome_of(writer.text, strlen(writer.text),
                                                   (struct table_request){.purpose = TABLE_IDS});
        require(strcmp(outcome->values, ids) == 0, "\n%s\ngave %s%s", writer.text, outcome->values,
                outcome->table.refusal);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("generated tables");
    TCase *tests = test_case(suite, "properties");

    tcase_add_test(tests, every_row_gives_its_value);
    tcase_add_test(tests, a_fault_is_named_by_its_line);
    tcase_add_test(tests, no_number_of_a_list_changes_its_place);
    tcase_add_test(tests, every_id_is_exact);
    return suite;
}
