package train

import (
	"io"

	"github.com/pageclass/pageclass/internal/evaluate"
	"github.com/pageclass/pageclass/internal/report"
)

// Report is how a model, or a way of training one, did on labelled inputs. Its methods Tally, TallyFact,
// FalseAlarmRate and CalibrationError give the figures, and Where narrows them to some of its Cases.
type Report = evaluate.Report

// Case is one labelled input and how it was judged.
type Case = evaluate.Case

// Tally counts the outcomes for one class. Its methods are Precision, Recall,
// F1, Accuracy and BalancedAccuracy. A figure whose denominator is zero is NaN.
type Tally = evaluate.Tally

// WriteHTML writes a report as one page that needs no other file, with precision-recall and calibration plots.
func WriteHTML(w io.Writer, r *Report) error { return report.Measure(r).WriteHTML(w) }

// WriteJSON writes every figure of a report as one JSON object, as `pageclass eval --json` does.
func WriteJSON(w io.Writer, r *Report) error { return report.Measure(r).WriteJSON(w) }
