package price_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/price"
)

// pricesIn returns the mentions that have a sign, as in "5.00 USD; 6 EUR".
func pricesIn(l price.Locale, text string) string {
	var found []string
	for m := range l.Mentions(text, 0, len(text)) {
		if m.Sign != nil {
			code := l.Currency(m.Sign)
			found = append(found, m.Format(code)+" "+code)
		}
	}
	return strings.Join(found, "; ")
}

func TestMentions(t *testing.T) {
	for _, c := range []struct{ lang, host, text, want string }{
		{"en", "", "£0.125 each", "0.125 GBP"},
		{"ru", "", "2 350,00 руб.", "2350.00 RUB"},
		{"ru", "", "2\u00a0350,00\u00a0руб.", "2350.00 RUB"},
		{"", "", "2\u202f350,00\u2009₽", "2350.00 RUB"},
		{"ru", "shop.by", "35 р.", "35 BYN"},
		{"ru", "", "4,2 млн руб.", "4200000 RUB"},
		{"ru", "", "1,250 млн. рублей", "1250000 RUB"},
		{"es", "tienda.cl", "$24.990", "24990 CLP"},
		{"es-cl", "", "$ 1.024.990", "1024990 CLP"},
		{"es-mx", "", "$1,299", "1299 MXN"},
		{"en-us", "", "$1.125", "1.125 USD"},
		{"en", "", "€1.299", "1299 EUR"},
		{"en", "", "$49.5", "49.50 USD"},
		{"en", "shop.co.uk", "£1,299.00", "1299.00 GBP"},
		{"en", "shop.co", "$5", "5 USD"},
		{"es", "tienda.co", "$5.000", "5000 COP"},
		{"en-eg", "", "LE 329", "329 EGP"},
		{"fr", "", "le 3 mai", ""},
		{"en", "shop.ca", "$5", "5 CAD"},
		{"en", "", "$5.00 CAD", "5.00 CAD"},
		{"en", "shop.ca", "US $5", "5 USD"},
		{"pt-br", "", "R$ 1.299,90", "1299.90 BRL"},
		{"de", "", "1.299,- €", "1299 EUR"},
		{"de-ch", "", "CHF 1'299.50", "1299.50 CHF"},
		{"sv", "", "1 299:- kr", "1299 SEK"},
		{"da", "", "kr. 1.299", "1299 DKK"},
		{"fr", "", "19€99", "19.99 EUR"},
		{"fr", "shop.tn", "12,500 DT", "12.500 TND"},
		{"en-in", "", "Rs. 1,23,456.50", "123456.50 INR"},
		{"ja", "", "税込１２，８００円", "12800 JPY"},
		{"ja", "", "3.5万円", "35000 JPY"},
		{"ja", "", "￥1,200", "1200 JPY"},
		{"zh", "", "¥59.9", "59.90 CNY"},
		{"zh-tw", "", "590元", "590 TWD"},
		{"tr", "", "1.299,9 TL", "1299.90 TRY"},
		{"pl", "", "49,99zł", "49.99 PLN"},
		{"en-za", "", "R 450", "450 ZAR"},

		{"en", "", "$20.00$15.00", "20.00 USD; 15.00 USD"},
		{"de", "", "20 € 15 €", "20 EUR; 15 EUR"},
		{"en", "", "Size 10 $20", "20 USD"},
		{"en", "", "$\n20", "20 USD"},
		{"en", "", "Prices in $\n20", ""},
		{"en", "", "TOP 10, R 5, AMD 7600, 3 europeans, € 20%", ""},
		{"en", "", "$12345678901234567890", ""},
	} {
		assert.Equal(t, c.want, pricesIn(price.NewLocale(c.lang, c.host), c.text), c.text)
	}
}

func TestParseValue(t *testing.T) {
	for _, c := range []struct{ value, currency, want string }{
		{"49.5", "USD", "49.50"},
		{"49", "USD", "49"},
		{"0.125", "GBP", "0.125"},
		{"19.990", "EUR", "19.99"},
		{"1.299", "EUR", "1299"},
		{"19.989999999999998", "EUR", "19.99"},
		{"1200.00", "JPY", "1200"},
		{"24.990", "CLP", "24990"},
		{"1,299", "USD", "1299"},
		{"1.299,00 €", "", "1299.00"},
		{"-1", "USD", ""},
		{"call us", "USD", ""},
	} {
		l := price.Locale{Stated: c.currency}
		m, ok := l.ParseValue(c.value)
		if assert.Equal(t, c.want != "", ok, c.value) && ok {
			assert.Equal(t, c.want, m.Format(c.currency), c.value)
		}
	}
}

func TestParseSign(t *testing.T) {
	for value, want := range map[string]string{"eur": "EUR", "Cad": "CAD", "RUR": "RUB", "руб.": "RUB", "£": "GBP"} {
		assert.Equal(t, want, price.ParseSign(value).Usual())
	}
	for _, value := range []string{"", ".", "XXX", "currency"} {
		assert.Nil(t, price.ParseSign(value), value)
	}
}

func FuzzMentions(f *testing.F) {
	for _, seed := range []string{"£0.125", "4,2 млн руб.", "19€99", "1 299,- kr", "１２，８００円", "$1,23,456.7890123 CAD", "999999999999,9 млрд"} {
		f.Add(seed, "es-cl")
	}
	f.Fuzz(func(t *testing.T, text, lang string) {
		l := price.NewLocale(lang, lang)
		check := func(m price.Mention) {
			require.True(t, 0 <= m.From && m.From <= m.Digits && m.Digits < m.To && m.To <= len(text))
			again, ok := price.ParseDecimal(m.Format(l.Currency(m.Sign)))
			require.True(t, ok)
			require.Equal(t, m.Millionths, again.Millionths)
		}
		for m := range l.Mentions(text, 0, len(text)) {
			check(m)
		}
		if m, ok := l.ParseValue(text); ok {
			check(m)
		}
	})
}

func TestExponentsAndCompoundAmounts(t *testing.T) {
	l := price.NewLocale("ja", "shop.example.jp")
	m, ok := l.ParseValue("1.25E7")
	require.True(t, ok)
	assert.Equal(t, "12500000", m.Format("JPY"))

	const text = "1万2,800円"
	mentions := slices.Collect(l.Mentions(text, 0, len(text)))
	require.Len(t, mentions, 1)
	assert.Equal(t, "12800 JPY", mentions[0].Format("JPY")+" "+mentions[0].Sign.Usual())
}
