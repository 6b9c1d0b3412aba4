#include "utils/driver/Optimizer.h"

int main(int argc, char **argv) { segue::driver::Tool::run("segopt", argc, argv, segue::driver::runOptimizer); }
