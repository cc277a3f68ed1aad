package features

func (x *Extractor) countAppraisal() {
	x.counts[anywhere][appraisals], x.counts[anywhere][distinctAppraisals] = x.hitsOf("appraisal", Text)
}
