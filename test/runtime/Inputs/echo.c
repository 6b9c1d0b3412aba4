#include <stdio.h>

int main(void) {
  char line[20];
  int n;
  if (scanf("%d%*c", &n) == 1)
    printf("%d", n);
  while (gets(line))
    printf(" [%s]", line);
  puts(feof(stdin) ? " end" : " error");
}
