package model

import "github.com/pageclass/pageclass/internal/result"

// Score is one SVM's judgement of an input: whether it is a Match, its Margin, which by default
// matches above zero, and the calibrated Probability that the input is of the class.
type Score = result.Score

// Explanation takes a margin apart: it is the Intercept plus all the Contributions,
// which run from the one most for the class to the one most against it.
type Explanation = result.Breakdown

// Contribution is the Value by which one Feature, such as "title:review" or "count:prices>=8", moved a margin.
type Contribution = result.Contribution
