package report

import (
	"strconv"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/pageclass"
)

// summary is the figures that stand alone. Those that the input or the model gives no ground for are nil.
type summary struct {
	Errors           int           `json:"errors"`
	FalseAlarmRate   number        `json:"false_alarm_rate"`
	MatchBoth        *int          `json:"match_both,omitempty"`
	CalibrationError numberByLabel `json:"calibration_error"`
	KindAccuracy     numberByLabel `json:"kind_accuracy,omitempty"`
	LangAccuracy     *number       `json:"lang_accuracy,omitempty"`
	Alterations      []alteration  `json:"alterations,omitempty"`
}

type numberByLabel map[pageclass.Label]number

func forEach(labels []pageclass.Label, figure func(pageclass.Label) float64) numberByLabel {
	numbers := numberByLabel{}
	for _, label := range labels {
		numbers[label] = number(figure(label))
	}
	return numbers
}

type alteration struct {
	Name    string        `json:"name"`
	Changed number        `json:"changed"`
	F1      numberByLabel `json:"f1"`
}

func summarize(r *evaluate.Report) summary {
	s := summary{Errors: r.Count(evaluate.IsWrong), FalseAlarmRate: number(r.FalseAlarmRate()), CalibrationError: forEach(r.Classes, r.CalibrationError)}
	if len(r.Classes) > 1 {
		s.MatchBoth = new(r.Count(evaluate.MatchesBoth))
	}
	if namesKinds(r) {
		s.KindAccuracy = forEach(labels(r), func(label pageclass.Label) float64 { return evaluate.KindAccuracy(r, label) })
	}
	if namesLanguages(r) {
		s.LangAccuracy = new(number(evaluate.LanguageAccuracy(r)))
	}
	for _, a := range evaluate.Alterations(r) {
		f1 := forEach(r.Classes, func(class pageclass.Label) float64 { return a.Report.Tally(class).F1() })
		s.Alterations = append(s.Alterations, alteration{a.Name, number(a.Changed), f1})
	}
	return s
}

func (f *Figures) summaryTable() Table {
	t := NewTable("Other figures", "figure", "value")
	t.Add("false alarms among other", f.FalseAlarmRate.percent())
	if f.MatchBoth != nil {
		t.Add("pages that match both SVMs", strconv.Itoa(*f.MatchBoth))
	}
	for _, class := range f.Classes {
		t.Add("expected calibration error, "+class.String(), f.CalibrationError[class].fraction())
	}
	if f.KindAccuracy != nil {
		for _, label := range labels(f.report) {
			t.Add("kind right where the label is, "+label.String(), f.KindAccuracy[label].percent())
		}
	}
	if f.LangAccuracy != nil {
		t.Add("lang right", f.LangAccuracy.percent())
	}
	for _, a := range f.Alterations {
		t.Add("labels changed with "+a.Name, a.Changed.percent())
		for _, class := range f.Classes {
			t.Add(class.String()+" F1 with "+a.Name, a.F1[class].fraction())
		}
	}
	return t
}
