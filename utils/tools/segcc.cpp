#include "utils/driver/Compiler.h"

int main(int argc, char **argv) { segue::driver::Tool::run("segcc", argc, argv, segue::driver::runCompiler); }
