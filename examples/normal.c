/* Five normal values with libcurl. Run: cc normal.c -o normal -lcurl && ./normal */
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    const char *base = getenv("RNGD_URL");
    char url[1024];
    double values[5]; /* raw values are little-endian, as x86 and Arm are */
    FILE *body = tmpfile();
    CURL *curl = curl_easy_init();

    if (!body || !curl)
        return EXIT_FAILURE;
    snprintf(url, sizeof url, "%s/v1/sample/normal?seed=42&count=5&format=raw",
             base ? base : "http://127.0.0.1:7464");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    CURLcode result = curl_easy_perform(curl);
    curl_easy_cleanup(curl);

    size_t count = fseek(body, 0, SEEK_SET) == 0 ? fread(values, sizeof *values, 5, body) : 0;
    fclose(body);
    if (result != CURLE_OK) {
        fprintf(stderr, "%s: %s\n", url, curl_easy_strerror(result));
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < count; i++)
        printf("%.17g\n", values[i]);
    return EXIT_SUCCESS;
}
