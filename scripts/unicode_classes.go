// Prints the Unicode classes that Go's regular expressions know:
//
//	go run scripts/unicode_classes.go > engine/layers/go/src/regex/unicode.txt
//
// A line is a class's names, then its ranges as pairs: code points skipped, code points taken.
package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

func main() {
	for _, name := range slices.Sorted(maps.Keys(unicode.Categories)) {
		names := name
		for _, alias := range slices.Sorted(maps.Keys(unicode.CategoryAliases)) {
			if unicode.CategoryAliases[alias] == name {
				names += "," + alias
			}
		}
		printClass(names, unicode.Categories[name])
	}
	for _, name := range slices.Sorted(maps.Keys(unicode.Scripts)) {
		printClass(name, unicode.Scripts[name])
	}
}

func printClass(names string, table *unicode.RangeTable) {
	fmt.Print(strings.ToLower(strings.ReplaceAll(names, "_", "")))
	inside, start := false, rune(0)
	for r := rune(0); r <= unicode.MaxRune+1; r++ {
		if unicode.Is(table, r) != inside {
			fmt.Print(" ", r-start)
			inside, start = !inside, r
		}
	}
	fmt.Println()
}
