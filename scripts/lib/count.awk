# Adds up the counts in the output of cargo test and unittest.

/^exit status: / { finished = ($3 == 0) }
/^test result: / { passed += $4; failed += $6 }
/^Ran [0-9]+ tests? in / { passed += $2 }
/^(FAILED|OK) \(/ {
    for (i = 2; i <= NF; i++) {
        split($i, count, "=")
        passed -= count[2]
        if (count[1] ~ /failures|errors/) failed += count[2]
    }
}

END {
    # A compile error or a crashed server is a failure that no test reports.
    if (!failed && (!finished || !passed)) failed = 1
    printf "%d passed, %d failed\n", passed, failed
    exit failed > 0
}
