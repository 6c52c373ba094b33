"""A few genes, in the layouts of the real databases' files."""

GENE_INFO_HEADER = (
    "#tax_id GeneID Symbol LocusTag Synonyms dbXrefs chromosome map_location description type_of_gene "
    "Symbol_from_nomenclature_authority Full_name_from_nomenclature_authority Nomenclature_status "
    "Other_designations Modification_date Feature_type"
).replace(" ", "\t")


def gene_info(*genes):
    rows = (
        f"{tax}\t{gene}\t{symbol}\t-\t{synonyms}\t-\t1\t-\t{name}\tprotein-coding\t{official}\t-\tO\t{other}\t20260105\t-"
        for tax, gene, symbol, synonyms, name, official, other in genes
    )
    return "\n".join([GENE_INFO_HEADER, *rows]) + "\n"


FILES = {
    "Homo_sapiens.gene_info": gene_info(
        (9606, 7157, "TP53", "P53|LFS1", "tumor protein p53", "TP53", "cellular tumor antigen p53"),
        (9606, 5594, "MAPK1", "ERK2|ERK", "mitogen-activated protein kinase 1", "MAPK1", "-"),
        (9606, 5595, "MAPK3", "ERK1", "mitogen-activated protein kinase 3", "MAPK3", "-"),
        (9606, 4513, "COX2", "COII", "cytochrome c oxidase subunit II", "MT-CO2", "-"),
        (9606, 3569, "IL6", "BSF2", "interleukin 6", "IL6", '"B-cell stimulatory factor 2'),
        (9606, 192343, "NEWENTRY", "-", "Record to support submission of GeneRIFs", "-", "-"),
    ),
    "Mus_musculus.gene_info": gene_info(
        (10090, 22059, "Trp53", "p53|bbl", "transformation related protein 53", "-", "-")
    ),
    "hgnc_complete_set.txt": (
        "hgnc_id\tsymbol\tname\talias_symbol\tprev_symbol\tentrez_id\tuniprot_ids\n"
        'HGNC:11998\tTP53\ttumor protein p53\t"p53|LFS1"\t\t7157\tP04637\n'
        "HGNC:6871\tMAPK1\tmitogen-activated protein kinase 1\tERK2\tPRKM1\t5594\tP28482\n"
        "HGNC:1\tNOID1\ta gene that NCBI lacks\t\t\t\t\n"
    ),
    "gene2pubmed": "#tax_id\tGeneID\tPubMed_ID\n9606\t7157\t30000001\n9606\t7157\t17\n9606\t7157\t17\n9606\t5594\t99\n",
    "gene_summary": "#tax_id\tGeneID\tSource\tSummary\n9606\t7157\tRefSeq\tGuards the genome, mostly.\n",
    "homologene.data": "460\t9606\t7157\tTP53\t1\tNP_1\n"
    "460\t10090\t22059\tTrp53\t2\tNP_2\n460\t10116\t24842\tTp53\t3\tNP_3\n",
    "uniprot.tsv": "Entry\tFunction [CC]\nP28482\tFUNCTION: Passes signals on (PubMed:1). {ECO:0000269|PubMed:1}.\n",
    "P53.txt": "ID   P53_HUMAN   Reviewed;  393 AA.\nAC   Q00000;\nCC   -!- FUNCTION: Stops the cell\nCC       cycle.\n"
    "CC   -!- SUBUNIT: Four.\nDR   GeneID; 7157; -.\n//\n",
    "relations.csv": "HGNC,MAPK1,isa,FPLX,ERK\nHGNC,MAPK3,isa,FPLX,ERK\nFPLX,ERK,isa,FPLX,MAPK\n",
    "grounding_map.csv": 'Erk,FPLX,ERK,,,,\n"MAP kinase, any",FPLX,MAPK,,,,\np42mapk,UP,P28482,,,,\n',
}


def write_all(folder):
    folder.mkdir(parents=True)
    for name, content in FILES.items():
        (folder / name).write_text(content)
    return folder
