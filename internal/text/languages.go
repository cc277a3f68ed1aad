package text

import (
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
)

// namedLanguages is how many of the languages results name. The word lists cover those.
const namedLanguages = 13

// languages is all that the code knows of each language. Those with a stemmer come first.
//
// The telltales are model-written: function words and page furniture, folded, that are rare in English
// or Russian text and in product names. A word that several languages have is listed under each.
var languages = [...]struct {
	tag, longTag string // ISO 639-1 and 639-3
	script       Script
	telltales    string
	stemming     *stemming
}{
	{"en", "eng", Latin, `the and with you your this that from are our have not about more all what how it be or new has they
		which their can when were would there get of for by at but`,
		&stemming{'a', 'z', english.Stem, []string{
			"s", "e", "es", "ed", "ing", "ings", "ly", "ely", "y", "i>y", "er", "ers", "al", "ion", "ions", "ation", "ations",
			"ity", "ive", "ment", "able",
		}}},
	{"ru", "rus", Russian, `что это как или его для все из от только еще если при также когда чтобы очень можно и с к вы мы был
		были о этот этом будет который которые есть нет уже было время руб главная контакты новости корзина поиск товары`,
		&stemming{'а', 'я', russian.Stem, []string{
			"а", "е", "и", "о", "у", "ы", "ь", "ю", "я", "ам", "ах", "ая", "ей", "ем", "ет", "ие", "ий", "ия", "ии", "ов", "ое",
			"ой", "ом", "ую", "ые", "ый", "ым", "ых", "ать", "ить", "ает", "ами", "ого",
		}}},
	{"de", "deu", Latin, `der die und das mit nicht ist von zu auf ein eine einen sie für den dem des im bei oder wir zum zur auch
		sich nach ihre aus wird sind über mehr alle impressum datenschutz warenkorb suche zurück startseite`, nil},
	{"fr", "fra", Latin, `de la le les des et un une pour dans est vous sur du avec qui que en pas nous votre vos au aux à ce
		cette sont par tous accueil panier livraison voir mentions compte`, nil},
	{"es", "spa", Latin, `de la el los las del que por para un una en con se es y su sus más como tu lo al este esta sobre pero
		también todos inicio carrito envío política nosotros buscar productos`, nil}, //nolint:misspell // Spanish
	{"it", "ita", Latin, `di la il le che della delle del gli sono è un una con alla dei nel nella da si al più anche questo
		come tutti sul degli ed carrello prodotti contatti cerca accedi`, nil},
	{"pt", "por", Latin, `de da dos das em um uma que para por com não você seu sua ou ao na os se é são mais como este esta sobre
		também todos política carrinho produtos contato início`, nil},
	{"pl", "pol", Latin, `się na nie jest dla że od po za jak czy oraz ze przez tak ale są tym jego już może tylko więcej zł
		strona koszyk sklep zobacz szukaj regulamin polityka`, nil},
	{"nl", "nld", Latin, `de het een van en voor niet zijn op naar je uw ook te dat aan bij om wij onze deze meer alle maar uit
		wordt zoeken winkelwagen bekijk`, nil},
	{"tr", "tur", Latin, `bir için ile bu da de çok daha olarak olan gibi en veya ancak kadar sonra tüm yeni değil iletişim ürün
		ürünler sepete ekle giriş hakkımızda anasayfa`, nil},
	{"uk", "ukr", Russian, `що це як або та від з із і й є ми ви він також який яка які при для все був було після дуже щоб
		головна новини кошик пошук контакти`, nil},
	{"ja", "jpn", Kana, "", nil},
	{"zh", "zho", Han, "", nil},

	// These are here only so that they are not taken for one above.
	{"bg", "bul", Russian, `се са във със това към който която които още ще че от и с или през след като повече може само`, nil},
	{"sr", "srp", Russian, `је се су од што као није који која ќе и или може само`, nil},
	{"be", "bel", Russian, `і з ў што гэта як які таксама для пры быў было яго ад па`, nil},
	{"kk", "kaz", Russian, `және мен бұл үшін бір деп туралы нь болон байна энэ һәм белән жана`, nil},
	{"sv", "swe", Latin, `och att för är på av till en ett det som den inte om du har vi från alla eller kan`, nil},
	{"da", "dan", Latin, `og til ikke på af av er en et det som den om du har vi fra alle eller kan med`, nil},
	{"fi", "fin", Latin, `ja ei että ovat myös tai kun sekä kaikki lisää oli mutta kui või ning`, nil},
	{"cs", "ces", Latin, `se na je že za od ze jsou jako nebo také při více jak ale kč sa sú ako alebo pre aj viac`, nil},
	{"hr", "hrv", Latin, `je se na za od da su sa iz koji ili kao što će nije više ki tudi ali`, nil},
	{"ro", "ron", Latin, `de la și şi în cu pentru un este pe din sau mai nu să se că sunt`, nil},
	{"hu", "hun", Latin, `az és hogy egy nem meg vagy csak már még ez minden`, nil},
	{"id", "ind", Latin, `yang dan untuk dengan di dari ini ke pada tidak anda dalam atau kami adalah`, nil},
	{"vi", "vie", Latin, `của và các có là cho được không với trong những một để người sản phẩm`, nil},
	{"ca", "cat", Latin, `de la el els les del que amb un una en és més als dels aquest aquesta també`, nil},
	{"lt", "lit", Latin, `ir su kad iš yra apie kaip į arba uz ar lai kā vai`, nil},
}
