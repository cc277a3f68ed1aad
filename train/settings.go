package train

import (
	"github.com/pageclass/pageclass/internal/fit"
)

// PageSettings say how a page model is trained. Start from [DefaultPageSettings] or [PaperPageSettings].
type PageSettings = fit.PageSettings

// SVMSettings are the settings of one of a page model's two SVMs.
type SVMSettings = fit.SVMSettings

// DefaultPageSettings returns the settings of the embedded page model.
func DefaultPageSettings() PageSettings { return fit.DefaultPageSettings() }

// PaperPageSettings returns exactly the features of Braslavski and Kiselev.
func PaperPageSettings() PageSettings { return fit.PaperPageSettings() }

// SnippetSettings say how a snippet model is trained. Start from [DefaultSnippetSettings] or [PaperSnippetSettings].
type SnippetSettings = fit.SnippetSettings

// DefaultSnippetSettings returns the settings of the embedded snippet model.
func DefaultSnippetSettings() SnippetSettings { return fit.DefaultSnippetSettings() }

// PaperSnippetSettings returns a configuration of Thet, Na and Khoo by its name
// in their tables: the SVMs S1 to S9, the heuristics H1 to H4, or the hybrids HB1 to HB4.
func PaperSnippetSettings(name string) (SnippetSettings, error) {
	return fit.PaperSnippetSettings(name)
}

// Statistic ranks terms by how much their presence says about a class.
type Statistic = fit.Statistic

// The statistics, as Yang and Pedersen (1997) use them.
const (
	InformationGain = fit.InformationGain
	ChiSquare       = fit.ChiSquare
)
