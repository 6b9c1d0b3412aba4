#include "utils/driver/Assemble.h"

int main(int argc, char **argv) { segue::driver::Tool::run("segas", argc, argv, segue::driver::runAssembler); }
