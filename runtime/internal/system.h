// All that the portable library needs of an operating system. A call that fails sets errno and gives -1.
#pragma once

#include "internal/library.h"

struct tm;

[[noreturn]] REGISTERS void __system_exit(int status);

/// `access` is O_RDONLY, O_WRONLY or O_RDWR.
REGISTERS int __system_open(const char *name, int access);
/// Makes or empties a file, and opens it for reading and writing.
REGISTERS int __system_create(const char *name, bool read_only);
REGISTERS int __system_close(int handle);
REGISTERS long __system_read(int handle, void *data, size_t size);
REGISTERS long __system_write(int handle, const void *data, size_t size);
REGISTERS long __system_seek(int handle, long offset, int origin);
REGISTERS bool __system_is_device(int handle);
REGISTERS int __system_duplicate(int handle);
REGISTERS int __system_redirect(int handle, int onto);
REGISTERS int __system_remove(const char *name);
REGISTERS int __system_rename(const char *from, const char *to);

enum { ATTRIBUTE_READ_ONLY = 0x01, ATTRIBUTE_DIRECTORY = 0x10 };
REGISTERS int __system_attributes(const char *name);

/// Fills in the date and the time of day, and returns the milliseconds past that second.
int __system_now(struct tm *now);
/// The milliseconds by which that time advances at once.
extern const int __system_clock_step;
/// Counts from any moment in the past.
unsigned long __system_milliseconds(void);

/// The settings, as NAME=value, and then a null.
char **__system_environment(void);

/// From now on, the break key raises SIGINT.
void __system_catch_break(void);

/// Sets errno from one of the error codes that DOS and GEMDOS share, and returns -1.
REGISTERS int __system_error(unsigned code);
