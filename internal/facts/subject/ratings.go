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
)

// The features of a rating. They are few and broad, since few sites give one to learn from.
const (
	statesScale = iota
	inOwnReview
	labelled
	labelledOverall
	standsOut
	inScoreElement
	// The doubts hold of a value only if they hold of it everywhere.
	byReaders
	amongPartScores
	inPassing

	doubts evidence = 1<<byReaders | 1<<amongPartScores | 1<<inPassing
)

var ratingFeatures = []string{
	statesScale: "states-scale", inOwnReview: "markup-review", labelled: "beside-score-word", labelledOverall: "after-overall-word",
	standsOut: "ends-line", inScoreElement: "in-score-element",
	byReaders: "by-readers", amongPartScores: "among-part-scores", inPassing: "in-passing",
}

// rating is a score at one place, or all the equal scores of a page.
type rating struct {
	score
	line int
	evidence
}

// Ratings adds the candidates, such as "8.5/10", for the reviewer's overall score of the subject with that name.
func (f *Finder) Ratings(l *rank.List, name string) {
	f.ratings = f.ratings[:0]
	for i, line := range f.sheet.Lines {
		if line.All&(sheet.Option|sheet.Popup|sheet.Link) == 0 {
			f.addScoresOf(i)
		}
	}
	f.notePartScores()
	f.addMarkupScores()
	f.mergeRatings()
	undoubted := 0
	for _, r := range f.ratings {
		if r.evidence&doubts == 0 {
			undoubted++
		}
	}
	for _, r := range f.ratings {
		l.Add(r.String())
		r.addTo(l, ratingFeatures)
		l.If("only-undoubted-score", undoubted == 1 && r.evidence&doubts == 0)
		l.Set("rival-scores", damped(len(f.ratings)-1))
		l.If("no-subject", name == "")
	}
}

func (f *Finder) addScoresOf(line int) {
	const starLead = 0xE2 // the first byte of every kind of star
	text, bounds := f.sheet.Text, f.sheet.Lines[line]
	for at := int(bounds.From); at < int(bounds.To) && len(f.ratings) < maxScores; at++ {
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
	isBare := s.form == bareNumber || s.form == percentage
	if isBare && !endsIt && (s.form == percentage || s.length <= len("8.5")) || f.isOtherThanScore(s, line) {
		return
	}
	run := page.Runs[min(page.RunAt(at), len(page.Runs)-1)]
	isAlone := at == int(bounds.From) && endsIt
	before := cues().In(page.Text[max(at-labelReach, f.labelStart(line, at)):at])
	after := f.cuesAfter(line, end)
	isLabelled := before&cueScore != 0 || isAlone && after&cueScore != 0
	if isBare && !isLabelled && (!isAlone || before&cueOverall == 0 && run.Near&sheet.Score == 0) {
		return
	}
	r := rating{score: s, line: line}
	r.note(statesScale, !isBare)
	r.note(labelled, isLabelled)
	r.note(labelledOverall, before&cueOverall != 0 || isAlone && after&cueOverall != 0)
	r.note(standsOut, endsIt)
	r.note(inScoreElement, run.Context&sheet.Score != 0)
	r.note(byReaders, (before|after)&cueReaders != 0 && !r.has(labelledOverall) || run.Context&sheet.Comments != 0)
	r.note(inPassing, !endsIt && before&(cueScore|cueOverall) == 0 && s.form != starRow && !endsSentence(page.Text[end:]))
	f.ratings = append(f.ratings, r)
}

// isOtherThanScore reports whether a score is rather the picture of the one before it, or a season such as "19/20".
func (f *Finder) isOtherThanScore(s score, line int) bool {
	if n := len(f.ratings); s.form == starRow && n > 0 {
		return line-f.ratings[n-1].line <= tableReach && f.ratings[n-1].form != starRow && s.value == s.best
	}
	return s.best == 20 && !strings.HasPrefix(f.sheet.Lang, "fr")
}

func endsSentence(rest string) bool { return rest == "" || rest[0] == '.' || rest[0] == '!' }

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

// notePartScores finds the scores that stand in a table with others.
func (f *Finder) notePartScores() {
	for i := 1; i < len(f.ratings); i++ {
		a, b := &f.ratings[i-1], &f.ratings[i]
		if b.line-a.line <= tableReach && !a.equals(b.score) {
			a.note(amongPartScores, !a.has(labelledOverall))
			b.note(amongPartScores, !b.has(labelledOverall))
		}
	}
}

func (f *Finder) addMarkupScores() {
	for _, review := range f.sheet.Reviews {
		r := rating{score: readScore(review.Rating)}
		if best, _ := readNumber(review.BestRating); best > 0 {
			r.best = best
		}
		r.note(inOwnReview, review.Siblings == 0)
		r.note(byReaders, review.Siblings > 0)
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
				m.evidence = (m.evidence|r.evidence)&^doubts | m.evidence&r.evidence&doubts
				if m.best == 0 || m.form == percentage && r.best > 0 {
					m.score = r.score
				}
				continue next
			}
		}
		merged = append(merged, r)
	}
	f.ratings = merged
}
