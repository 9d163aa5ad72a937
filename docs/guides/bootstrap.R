# A bootstrap interval for a median, and a permutation test.
set.seed(2024)
treated <- rnorm(40, mean = 10.8, sd = 2)
control <- runif(40, 6, 14)

medians <- replicate(1000, median(sample(treated, replace = TRUE)))
cat(sprintf("interval %.8f %.8f\n", quantile(medians, 0.025), quantile(medians, 0.975)))

gap <- function(x) abs(mean(x[1:40]) - mean(x[41:80]))
pooled <- c(treated, control)
cat(sprintf("p %.3f\n", mean(replicate(1000, gap(sample(pooled))) >= gap(pooled))))
