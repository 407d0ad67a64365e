/* libfoothill_sleef.so only links SLEEF, whose functions ../sleef.cpp looks up through it. */
typedef int foothill_sleef; /* C forbids an empty file */
