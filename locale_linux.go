package main

// Under the locale C.UTF-8, which most containers have, Fyne 2.7 logs an error
// while its packages initialise, and so on the standard error of every command.
// No Go code of ours runs that early, so C hides the locale until they are done.

/*
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
static char *hidden[3];

__attribute__((constructor)) static void hideLocale(void) {
	for (int i = 0; i < 3; i++) {
		const char *value = getenv(names[i]);
		if (value && strncmp(value, "C.", 2) == 0) {
			hidden[i] = strdup(value);
			setenv(names[i], "C", 1);
		}
	}
}

// Input methods go by C's copy of the environment. Go's keeps "C", which has no language either.
static void restoreLocale(void) {
	for (int i = 0; i < 3; i++) {
		if (hidden[i]) setenv(names[i], hidden[i], 1);
	}
}
*/
import "C"

func init() { C.restoreLocale() }
