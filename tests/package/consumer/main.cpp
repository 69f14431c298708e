#include <cstdio>
#include <string>

std::string contest_samples();

int main() { return std::puts(contest_samples().c_str()) < 0 ? 1 : 0; }
