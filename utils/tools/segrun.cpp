#include <vector>

#include "utils/simulator/Simulator.h"

int main(int argc, char **argv) {
  return segue::simulator::runSimulator(std::vector<std::string>(argv + 1, argv + argc));
}
