"""One invented paper, as each database and reference manager exports it."""

TITLE = "Estriol and urinary infections in women: a trial"
JOURNAL = "Fertility and Sterility"
DOI = "10.1000/estriol"
ABSTRACT = "Infections were rarer."

EXPORTS = {
    "ovid.ris": f"1. \nTY  - JOUR\nID  - 111111\nT1  - {TITLE}.\nA1  - Müller, Kim\nY1  - 2011//\nJF  - {JOURNAL}\n"
    f"N2  - {ABSTRACT}\nL2  - http://ovidsp.ovid.com/ovidweb.cgi?T=JS&PAGE=reference&D=med8&NEWS=N&AN=111111\nER  - \n"
    "\nLink to the Ovid Full Text or citation: https://example.org/\n",
    "rayyan.ris": f"TY  - JOUR\nAN  - rayyan-7\nTI  - {TITLE}\nY1  - 2011\nT2  - {JOURNAL}\nAU  - Müller, K.\n"
    f"DO  - {DOI}     LK  - https://example.org/?id=doi:10.1000%2Festriol&atitle=Estriol\nAB  - {ABSTRACT}\nER  -\n",
    "cinahl.ris": f"TY  - JOUR\nAU  - Müller K\nT1  - {TITLE}.\nJO  - {JOURNAL}\nY1  - 2011/05//\nAB  - {ABSTRACT}\n"
    "N1  - Accession Number: 104000001. NLM UID: 0372772. PMID: NLM111111.\nAN  - 104000001\nDB  - ccm\nER  - \n",
    "central.ris": f"Record #1 of 1\nTY  -  JOUR\nAU  -  Müller, K\nTI  -  {TITLE}\nJA  -  Fertil Steril\nPY  -  2011\n"
    f"AB  -  {ABSTRACT}\nC3  -  PUBMED 111111,EMBASE 5\n"
    "UR  -  https://www.cochranelibrary.com/central/doi/10.1002/central/CN-00000001/full\nER  -\n",
    "type-last.ris": f"TI  - {TITLE}\nAB  - {ABSTRACT}\nTY  - JOUR\nAU  - Müller, K\nPY  - 2011\nJO  - {JOURNAL}\n"
    f"DO  - {DOI}\nER  - \n",
    "scopus.bib": f"Scopus\nEXPORT DATE: 1 May 2026\n\n"
    f"@ARTICLE{{van Müller2011,\nauthor={{Müller, K. and Okafor, N.}},\n"
    f"title={{{TITLE}}},\njournal={{{JOURNAL}}},\nyear={{2011}},\ndoi={{{DOI}}},\nabstract={{{ABSTRACT}}},\n"
    'note={the "treated" n = 4},\nfunding_details={A},\nfunding_details={B},\nfunding_text\xa01={Paid.},\n}\n',
    "endnote.xml": '<?xml version="1.0" encoding="UTF-8"?><xml><records><record><contributors><authors><author>'
    f"<style>Müller, K.</style></author></authors></contributors><titles><title><style>{TITLE[:8]}</style><style>"
    f"{TITLE[8:]}</style></title><secondary-title>{JOURNAL}</secondary-title></titles><dates><year>2011</year></dates>"
    f"<accession-num>111111</accession-num><abstract>{ABSTRACT}</abstract>"
    "<remote-database-provider>NLM</remote-database-provider></record></records></xml>",
    "endnote.enw": f"%0 Journal Article\n%A Müller, K.\n%T {TITLE}\n%J {JOURNAL}\n%D 2011\n%R {DOI}\n%X {ABSTRACT}\n",
    "savedrecs.txt": f"FN Clarivate Analytics Web of Science\nVR 1.0\n"
    f"PT J\nAU Müller, K\n   Okafor, N\nTI {TITLE[:19]}\n"
    f"   {TITLE[20:]}\nSO {JOURNAL.upper()}\nAB {ABSTRACT}\nCR Okafor N, 2014, HUM REPROD, DOI 10.1000/let\n"
    f"PY 2011\nDI {DOI}\nUT WOS:000100000000001\nER\n\nEF",
    "savedrecs-tab.txt": f"PT\tAU\tTI\tSO\tID\tAB\tPY\tDI\tPM\tUT\nJ\tMüller, K; Okafor, N\t{TITLE}\t{JOURNAL}\tPAIN\t"
    f"{ABSTRACT}\t2011\t{DOI}\t111111\tWOS:1\t\n",
    "central.csv": "CENTRAL ID,Author(s),Title,Source,Year,Abstract,PubMed ID,DOI,URL\n"
    f'CN-1,"Müller, K, Okafor, N",{TITLE},{JOURNAL},2011,{ABSTRACT},PUBMED 111111,,'
    "https://www.cochranelibrary.com/central/doi/10.1002/central/CN-1/full\n",
    "embase.csv": '"SEARCH QUERY"\n"estriol"\n\n"Title","Author Names","Source","Abstract","Medline PMID","PUI","DOI"\n'
    f'"{TITLE}","Müller K., Okafor N.","{JOURNAL} (2011) 9:2 (1-7). Date of Publication: May","{ABSTRACT}",'
    f'"111111","L5","{DOI}"\n',
    "embase-by-row.csv": f'"TITLE","{TITLE}"\n"AUTHOR NAMES","Müller K.","Okafor N."\n"SOURCE","{JOURNAL} (2011) 9:2"\n'
    f'"ABSTRACT","{ABSTRACT}"\n"MEDLINE PMID","111111","http://www.ncbi.nlm.nih.gov/pubmed/111111"\n',
    "cinahl.csv": "Article Title,Author,Journal Title,ISSN,Publication Date,Accession Number,DOI,Abstract\n"
    f'{TITLE},"Müller, Kim; Okafor, Ngozi",{JOURNAL},0015-0282,May2011,104000001,{DOI},{ABSTRACT}\n',
    "ebsco.csv": "title,publicationDate,contributors,longDBName,an,abstract,source,doi\n"
    f'{TITLE}.,20110501,"Müller, Kim ; Okafor, Ngozi",MEDLINE,111111,{ABSTRACT},{JOURNAL},\n',
    "scopus.csv": "Authors,Author full names,Author(s) ID,Title,Year,Source title,DOI,Link,Abstract,Source,EID\n"
    f'Müller K.; Okafor N.,"Müller, Kim (1); Okafor, Ngozi (2)",1; 2,{TITLE},2011,{JOURNAL},{DOI},'
    f"https://www.scopus.com/inward/record.uri?eid=2-s2.0-1&doi=10.1000%2festriol&partnerID=40,{ABSTRACT},Scopus,2-s2\n",
    "covidence.csv": "Title,Authors,Abstract,Published Year,Published Month,Journal,Accession Number,DOI,Covidence #\n"
    f'{TITLE},"Müller, K.; Okafor, N.",{ABSTRACT},2011,May,{JOURNAL},222222,{DOI},#12\n',
    "rayyan.csv": "key,title,year,month,day,journal,authors,url,abstract,doi,pubmed_id,pmc_id\n"
    f'rayyan-7,{TITLE},2011,,,{JOURNAL},"Müller, K. and Okafor, N.",,{ABSTRACT},{DOI},111111,\n',
    "openalex.csv": "id,doi,title,display_name,publication_year,publication_date,ids.pmid,abstract,"
    f"primary_location.source.display_name,authorships.author.display_name\nhttps://openalex.org/W1,"
    f"https://doi.org/{DOI},{TITLE},{TITLE},2011,2011-05-01,https://pubmed.ncbi.nlm.nih.gov/111111,{ABSTRACT},"
    f"{JOURNAL},Kim Müller|Ngozi Okafor\n",
    "zotero.json": f'[{{"id": "a", "title": "{TITLE}", "container-title": "{JOURNAL}", "DOI": "{DOI}", "abstract": '
    f'"{ABSTRACT}", "author": [{{"family": "Müller", "given": "K"}}], "issued": {{"date-parts": [[2011, 5]]}}}}]',
}
