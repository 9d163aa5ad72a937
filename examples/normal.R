# Five normal values in base R. Run: Rscript normal.R
base <- Sys.getenv("RNGD_URL", "http://127.0.0.1:7464")

# Raw bytes, because R does not always round decimal text to the nearest double.
reply <- url(paste0(base, "/v1/sample/normal?seed=42&count=5&format=raw"), "rb")
values <- readBin(reply, "double", n = 5, endian = "little")
close(reply)
writeLines(sprintf("%.17g", values))
