package subject

import (
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxScores = 96
	// labelReach is how many bytes on either side of a score may say what it is.
	labelReach = 40
	// tableReach is how many lines apart the scores of one table may be.
	tableReach = 2
	// headlineReach is how many lines from the subject's name a score may be shown with it.
	headlineReach = 6
)

// The features of a rating.
const (
	asFraction = iota
	asWords
	asStarCount
	asStarRow
	asPercentage
	asBareNumber
	inOwnReview
	inReadersReview
	afterScoreWord
	afterOverallWord
	beforeScoreWord
	nearReadersWord
	nearHeadline
	aloneOnLine
	endsLine
	emphasised
	inScoreElement
	inComments
	inOtherCard
	outsideTable
	firstScore
	lastScore
)

var ratingFeatures = []string{
	asFraction: "fraction", asWords: "out-of-in-words", asStarCount: "count-of-stars", asStarRow: "row-of-stars",
	asPercentage: "percentage", asBareNumber: "bare-number", inOwnReview: "markup-review", inReadersReview: "markup-among-reviews",
	afterScoreWord: "after-score-word", afterOverallWord: "after-overall-word", beforeScoreWord: "before-score-word",
	nearReadersWord: "near-readers-word", nearHeadline: "near-headline", aloneOnLine: "alone-on-line", endsLine: "ends-line",
	emphasised: "emphasised", inScoreElement: "in-score-element", inComments: "in-comments", inOtherCard: "in-card-or-link",
	outsideTable: "apart-from-other-scores", firstScore: "first-score", lastScore: "last-score",
}

// rating is a score at one place, or all the equal scores of a page.
type rating struct {
	score
	line, count int
	evidence
}

// Ratings adds the candidates, such as "8.5/10", for the reviewer's overall score of the subject with that name.
func (f *Finder) Ratings(l *rank.List, name string) {
	f.ratings = f.ratings[:0]
	headline := f.sheet.LineOf(name)
	for i, line := range f.sheet.Lines {
		if line.All&(sheet.Option|sheet.Popup) == 0 {
			f.addScoresOf(i)
		}
	}
	f.compareScores(headline)
	f.addMarkupScores()
	f.mergeRatings()
	for _, r := range f.ratings {
		l.Add(r.String())
		r.addTo(l, ratingFeatures)
		l.Set("repeats", damped(r.count-1))
		l.Set("rival-scores", damped(len(f.ratings)-1))
		l.If("has-decimals", r.value != float64(int(r.value)))
		l.If("below-half", 2*r.value < r.scale())
		l.If("no-subject", name == "")
	}
}

func (f *Finder) addScoresOf(line int) {
	const starLead = 0xE2 // the first byte of every kind of star
	text, bounds := f.sheet.Text, f.sheet.Lines[line]
	at := int(bounds.From)
	for ; at < int(bounds.To) && len(f.ratings) < maxScores; at++ {
		var s score
		switch b := text[at]; {
		case isDigit(b) && (at == 0 || canPrecedeScore(text[at-1])):
			s = readScore(text[at:])
		case b == starLead:
			s = readStars(text[at:])
		default:
			continue
		}
		if s.isValid() {
			f.addScore(s, line, at)
		}
		at += max(s.length-1, 0)
	}
}

func canPrecedeScore(b byte) bool {
	return !isDigit(b) && !isLetter(b) && strings.IndexByte(".,/-$#+", b) < 0
}

func (f *Finder) addScore(s score, line, at int) {
	page := f.sheet
	bounds, end := page.Lines[line], at+s.length
	endsIt := end+len(".") >= int(bounds.To)
	isBare := s.form == asBareNumber || s.form == asPercentage
	if isBare && !endsIt && s.length <= len("8.5") {
		return
	}
	run := page.Runs[min(page.RunAt(at), len(page.Runs)-1)]
	isAlone := at == int(bounds.From) && endsIt
	before := cues().In(page.Text[max(at-labelReach, f.labelStart(line, at)):at])
	after := f.cuesAfter(line, end)
	if isBare && (before&(cueScore|cueOverall) == 0 && !(isAlone && (after&cueScore != 0 || run.Near&sheet.Score != 0))) {
		return
	}
	r := rating{score: s, line: line, count: 1}
	r.note(s.form, true)
	r.note(afterScoreWord, before&cueScore != 0)
	r.note(afterOverallWord, before&cueOverall != 0)
	r.note(beforeScoreWord, after&(cueScore|cueOverall) != 0)
	r.note(nearReadersWord, (before|after)&cueReaders != 0)
	r.note(aloneOnLine, isAlone)
	r.note(endsLine, endsIt)
	r.note(emphasised, run.Context&(sheet.Bold|sheet.Heading|sheet.H1) != 0)
	r.note(inScoreElement, run.Context&sheet.Score != 0)
	r.note(inComments, run.Context&sheet.Comments != 0)
	r.note(inOtherCard, run.Context&(sheet.Card|sheet.Link|sheet.Furniture) != 0)
	f.ratings = append(f.ratings, r)
}

// labelStart returns where the label of a score may start: in its line, or the one before if the score is first in its own.
func (f *Finder) labelStart(line, at int) int {
	if lines := f.sheet.Lines; line > 0 && at == int(lines[line].From) {
		line--
	}
	return int(f.sheet.Lines[line].From)
}

// cuesAfter returns those in the rest of a score's line, or else in the next if that is as short as a label.
func (f *Finder) cuesAfter(line, end int) phrase.Lists {
	s := f.sheet
	if to := int(s.Lines[line].To); end < to {
		return cues().In(s.Text[end:min(to, end+labelReach)])
	}
	if line+1 < len(s.Lines) && len(s.Line(line+1)) <= labelReach {
		return cues().In(s.Line(line + 1))
	}
	return 0
}

// compareScores notes where each of the text's scores stands among the others. Those of a thing's parts come in tables.
func (f *Finder) compareScores(headline int) {
	for i := range f.ratings {
		r := &f.ratings[i]
		inTable := false
		for _, other := range f.ratings[max(i-2, 0):min(i+3, len(f.ratings))] {
			inTable = inTable || max(r.line-other.line, other.line-r.line) <= tableReach && !r.equals(other.score)
		}
		r.note(outsideTable, !inTable)
		r.note(firstScore, i == 0)
		r.note(lastScore, i == len(f.ratings)-1)
		r.note(nearHeadline, headline >= 0 && max(r.line-headline, headline-r.line) <= headlineReach)
	}
}

func (f *Finder) addMarkupScores() {
	for _, review := range f.sheet.Reviews {
		r := rating{score: readScore(review.Rating), count: 1}
		if best, _ := readNumber(review.BestRating); best > 0 {
			r.best = best
		}
		r.note(inOwnReview, review.Siblings == 0)
		r.note(inReadersReview, review.Siblings > 0)
		if r.isValid() {
			f.ratings = append(f.ratings, r)
		}
	}
}

// mergeRatings leaves one of each fraction. A score with no stated scale takes that of another with its value.
func (f *Finder) mergeRatings() {
	merged := f.ratings[:0]
next:
	for _, r := range f.ratings {
		for i := range merged {
			if m := &merged[i]; m.equals(r.score) || m.value == r.value && min(m.best, r.best) == 0 {
				if m.count, m.evidence = m.count+1, m.evidence|r.evidence; m.best == 0 {
					m.score = r.score
				}
				continue next
			}
		}
		merged = append(merged, r)
	}
	f.ratings = merged
}
