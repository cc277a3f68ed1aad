package model

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

func encode(spec *Spec) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s%d\n[about]\n%s\t%d\t%s", magic, formatVersion, spec.Kind, spec.Examples, spec.Digest)
	if spec.Parent != "" {
		b.WriteString("\t" + spec.Parent)
	}
	b.WriteByte('\n')
	encodeHeads(&b, spec.Heads)
	encodeRankers(&b, spec.Rankers)
	b.WriteString("[raw zones]\n")
	for _, zone := range spec.RawZones {
		fmt.Fprintln(&b, zone)
	}
	b.WriteString("[lists]\n")
	for _, name := range slices.Sorted(maps.Keys(spec.Lists)) {
		if len(spec.Lists[name]) == 0 {
			fmt.Fprintln(&b, name)
		}
		for _, entry := range spec.Lists[name] {
			fmt.Fprintf(&b, "%s\t%s\n", name, entry)
		}
	}
	b.WriteString("[features]\n")
	var line []byte
	for _, f := range spec.Features {
		line = appendFeature(line[:0], f)
		b.Write(line)
	}
	b.WriteString("[words]\n")
	for _, stem := range slices.Sorted(maps.Keys(spec.Words)) {
		fmt.Fprintf(&b, "%s\t%s\n", stem, strings.Join(slices.Compact(slices.Sorted(slices.Values(spec.Words[stem]))), " "))
	}
	return b.String() + checksumLabel + checksum(b.String()) + "\n"
}

func encodeHeads(b *strings.Builder, heads []Head) {
	line := func(start string, numbers ...float64) {
		b.WriteString(start)
		for _, x := range numbers {
			fmt.Fprintf(b, "\t%v", x)
		}
		b.WriteByte('\n')
	}
	b.WriteString("[heads]\n")
	for _, h := range heads {
		line(cmp.Or(h.KindOf, classField)+"\t"+h.Name, h.Intercept, h.Threshold, h.Slope, h.Offset, h.Share)
	}
	b.WriteString("[blends]\n")
	for _, h := range heads {
		if blend := h.Blend; blend != nil {
			line(h.Name, append([]float64{blend.Constant, blend.Floor, blend.SVM, blend.BestOwn, blend.BestOther}, blend.Kinds...)...)
		}
	}
}

func encodeRankers(b *strings.Builder, rankers map[string]map[string]float64) {
	b.WriteString("[rankers]\n")
	for _, name := range slices.Sorted(maps.Keys(rankers)) {
		for _, feature := range slices.Sorted(maps.Keys(rankers[name])) {
			fmt.Fprintf(b, "%s\t%s\t%d\n", name, feature, int64(math.Round(rankers[name][feature]*valueUnit)))
		}
	}
}

func appendFeature(line []byte, f Feature) []byte {
	line = append(append(append(line, f.Term...), '\t'), f.Zone...)
	var last int64
	for _, w := range f.Weights {
		scale := int64(math.Round(w.Scale * scaleUnit))
		if line = append(line, '\t'); scale != 0 {
			if scale != last {
				line = append(strconv.AppendInt(line, scale, 10), ' ')
			}
			line = strconv.AppendInt(line, int64(math.Round(w.Value*valueUnit)), 10)
		}
		last = scale
	}
	return append(bytes.TrimRight(line, "\t"), '\n')
}
