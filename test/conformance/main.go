// Command conformance scores a built vitals binary on labelled objects, and fails below the targets.
//
// The data folder holds corpus/labels.tsv with the objects that it lists, and the sets under cases/.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// requiredSets are scored when -sets names none, as in CI. Add a set here once it meets its target.
var requiredSets = []string{"core", "catalog", "tail", "reports", "incidents", "operators", "paging", "running-operators", "shared-causes", "diagnosis", "careless-lua"}

func main() {
	vitals := flag.String("binary", "bin/vitals", "the binary to score")
	data := flag.String("data", "", "the folder that holds corpus/ and cases/")
	only := flag.String("sets", "", "the sets to score, such as core,paging; by default "+strings.Join(requiredSets, ","))
	flag.Parse()
	if *data == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(os.Stdout, binary(*vitals), *data, strings.Fields(strings.ReplaceAll(*only, ",", " "))); err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, vitals binary, data string, only []string) error {
	sets := []*set{
		{name: "corpus/core", load: loadCorpus, minAgreement: 1},
		{name: "corpus/catalog", load: loadCorpus, minAgreement: 0.97},
		{name: "corpus/tail", load: loadCorpus, minAgreement: 0.8, conventionsOnly: true},
		{name: "cases/reports", load: loadCases, minAgreement: 1},
		{name: "cases/incidents", load: loadCases, minAgreement: 1},
		{name: "cases/operators", load: loadCases, minAgreement: 1},
		{name: "cases/paging", load: loadCases, minAgreement: 1},
		{name: "cases/running-operators", load: loadCases, minAgreement: 1},
		{name: "cases/shared-causes", load: loadCases, minAgreement: 1},
		{name: "cases/diagnosis", load: loadCases, minAgreement: 1},
	}
	if len(only) == 0 {
		only = requiredSets
	}
	known := []string{path.Base(carelessSet)}
	for _, s := range sets {
		known = append(known, path.Base(s.name))
	}
	for _, name := range only {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no set is named %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	wanted := func(name string) bool { return slices.Contains(only, path.Base(name)) }
	sets = slices.DeleteFunc(sets, func(s *set) bool { return !wanted(s.name) })

	var missed []error
	for _, s := range sets {
		if err := s.run(vitals, filepath.Join(data, s.name)); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		s.printMisses(out)
		missed = append(missed, s.check())
	}
	if len(sets) > 0 {
		missed = append(missed, printTable(out, sets))
	}
	if wanted(carelessSet) {
		missed = append(missed, runCareless(out, vitals, filepath.Join(data, carelessSet)))
	}
	return errors.Join(missed...)
}
