"""English for the sandbox's cities and kinds of place. The first name of a kind is its own; others also describe it."""

from triflow_graph.text.lists import table


def _names(text: str) -> dict[str, tuple[str, ...]]:
    entries = (entry.split(":") for entry in text.split(";"))
    return {kind.strip(): tuple(" ".join(name.split()) for name in names.split(",")) for kind, names in entries}


CITIES = table(
    """Beijing: 北京; Shanghai: 上海; Nanjing: 南京; Suzhou: 苏州; Hangzhou: 杭州; Shenzhen: 深圳; Chengdu: 成都;
    Wuhan: 武汉; Guangzhou: 广州; Chongqing: 重庆"""
)
CHINESE_NAMES = {english: chinese for chinese, english in CITIES.items()}

SIGHT_KINDS = _names(
    """游乐园/体育娱乐: amusement park, theme park, sports, entertainment, amusement; 公园: park;
    历史古迹: historical site, historical attraction, monument, history, historical, historic, relic, ancient building,
    ancient architecture; 博物馆/纪念馆: museum, memorial hall;
    人文景观: cultural landmark, human interest, cultural landscape, culture, cultural, humanities;
    自然风光: natural scenery, nature, natural, scenery, landscape;
    商业街区: commercial district, commercial street, shopping district, shopping street, business district;
    文化旅游区: cultural attraction, cultural tourism; 美术馆/艺术馆: art gallery, art exhibition, art museum;
    红色景点: red tourism, red attraction, red site, red culture, revolutionary site, revolutionary, patriotic;
    园林: garden, classical garden; 大学校园: university campus, college campus, university, campus;
    图书馆/纪念馆: library"""
)
# What a plan calls a kind whose own name says little.
SIGHT_LABELS = table(
    """Entertainment: 游乐园/体育娱乐; Site of revolutionary history: 红色景点; Shopping district: 商业街区;
    Museum or memorial hall: 博物馆/纪念馆"""
)
CUISINES = _names(
    """西餐: western; 火锅: hot pot; 粤菜: cantonese; 小吃: snacks, street food;
    江浙菜: jiangsu zhejiang, jiangzhe, huaiyang, hangbang, subang, jiangnan; 川菜: sichuan;
    日本料理: japanese; 面包甜点: bakery, dessert, pastry; 自助餐: buffet; 烧烤: barbecue;
    北京菜: beijing; 咖啡店: coffee; 东南亚菜: southeast asian, thai; 创意菜: creative;
    本帮菜: shanghainese, shanghai, benbang; 海鲜: seafood; 酒吧/酒馆: bar, pub, drinking; 湖北菜: hubei;
    韩国料理: korean; 湘菜: hunan; 快餐简餐: fast food, simple meal; 素食: vegetarian; 融合菜: fusion;
    其他中餐: other chinese; 农家菜: farmhouse; 新疆菜: xinjiang; 清真菜: halal; 云南菜: yunnan; 客家菜: hakka;
    鲁菜: shandong; 西北菜: northwestern, northwestern chinese; 东北菜: northeastern, northeastern chinese, dongbei;
    台湾菜: taiwanese; 茶馆/茶室: teahouse, tea house, tea; 徽菜: anhui; 闽菜: fujian; 亚洲菜: asian;
    拉美料理: latin american; 中东料理: middle eastern; 海南菜: hainan; 西藏菜: tibetan"""
)
HOTEL_FEATURES = _names(
    """免费停车: free parking, parking; 泳池: pool, swimming pool; 管家服务: butler service; 家庭房: family room;
    桑拿: sauna; 停车场: parking lot; 机器人服务: robot service; 窗外好景: view, window view; SPA: spa;
    充电桩: charging station, electric car charger; 江河景房: river view; 24小时前台: 24 hour front desk, reception;
    影音房: cinema room, media room; 网红泳池: famous pool; 酒店公寓: serviced apartment;
    多功能厅: multifunction hall, function room; 民宿: homestay, guesthouse; 日光浴场: sunbathing, sun terrace;
    山景房: mountain view; 湖景房: lake view; 棋牌室: card room, chess room, mahjong; 健身室: gym, fitness;
    智能客控: smart controls; 动人夜景: night view; 自营影音房: own cinema room; 设计师酒店: designer hotel;
    行政酒廊: executive lounge; 自营亲子房: own children's room; 亲子主题房: children's themed room;
    儿童乐园: playground; 会议厅: meeting room, conference hall; 空调: air conditioning; 洗衣房: laundry;
    Boss推荐: recommended; 茶室: tea room; 园林建筑: garden; 湖畔美居: lakeside; 情侣房: couple's room;
    私人泳池: private pool; 客栈: inn; 智能马桶: smart toilet; 拍照出片: photogenic; 穿梭机场班车: airport shuttle;
    电竞房: gaming room, gaming, esports;
    空气净化器: air purifier; 私汤房: private hot spring; 别墅: villa; 海景房: sea view;
    四合院: courtyard house; 小而美: boutique; 儿童俱乐部: kids' club; 历史名宅: historic house;
    温泉泡汤: hot spring bath; 农家乐: farm stay; 厨房: kitchen; 温泉: hot spring; 商务中心: business centre;
    特色住宿: unusual lodging; 洗衣机: washing machine; 自营舒睡房: quiet room; 位置超好: good location;
    儿童泳池: children's pool; 宠物友好: pet friendly; 迷人海景: fine sea view; 套房: suite; 桌球室: billiards;
    洗衣服务: laundry service; 行李寄存: luggage storage; 提前入园: early park entry; 美食酒店: gourmet hotel;
    老洋房: old mansion; 电竞酒店: gaming hotel; 中式庭院: chinese courtyard; 钓鱼: fishing"""
)
# The kinds of food that are each city's own.
LOCAL_CUISINES = _names(
    """Beijing: 北京菜; Shanghai: 本帮菜; Nanjing: 江浙菜; Suzhou: 江浙菜; Hangzhou: 江浙菜; Shenzhen: 粤菜;
    Guangzhou: 粤菜; Chengdu: 川菜, 火锅; Chongqing: 川菜, 火锅; Wuhan: 湖北菜"""
)
# Dishes, by a pattern for a restaurant's name or its list of dishes.
DISHES = _names(
    """烤鸭|片皮鸭|全聚德|便宜坊: roast duck, peking duck; 盐水鸭: salted duck;
    鸭血粉丝: duck blood soup, duck blood vermicelli soup, duck blood vermicelli;
    早茶|茶点|虾饺|凤爪.*烧卖: dim sum, morning tea, yum cha; 肠粉: rice rolls; 烧鹅: roast goose; 煲仔饭: claypot rice;
    白切鸡: white cut chicken; 椰子鸡: coconut chicken; 叫化鸡|叫花鸡|叫化童鸡: beggar's chicken; 乳鸽: roast pigeon;
    面馆|面庄|[汤拌拉小]面|片儿川: noodles; 热干面: hot dry noodles, reganmian;
    炸酱面: zhajiang noodles, zhajiangmian; 担担面: dan dan noodles;
    苏式.?面|奥灶面|三虾面|焖肉面|枫镇大肉面: suzhou style noodles, suzhou noodles;
    重庆小面|豌杂面: chongqing style noodles, chongqing noodles, xiaomian, xiao mian;
    酸辣粉: hot and sour noodles;
    小笼|汤包: soup dumplings, xiaolongbao, xiao long bao;
    生煎: pan fried buns, shengjian, shengjianbao; 馄饨|云吞|抄手: wonton soup;
    麻婆豆腐: mapo tofu; 回锅肉: twice cooked pork; 宫保鸡丁: kung pao chicken; 东坡肉: dongpo pork;
    红烧肉: braised pork; 西湖醋鱼: west lake vinegar fish, vinegar fish; 龙井虾仁: longjing shrimp;
    松鼠[桂鳜]鱼: squirrel fish; 武昌鱼: wuchang fish; 烤鱼: grilled fish; 小龙虾: crayfish; 大闸蟹: hairy crab;
    藕汤: lotus root soup; 涮肉|涮羊肉: mutton hot pot; 串串: chuanchuan; 臭豆腐: stinky tofu; 寿司: sushi"""
)
# What a part of a sight's name says about it.
IN_NAMES = table(
    """panda: 熊猫繁育, 熊猫谷, 熊猫苑, 熊猫馆, 熊猫基地;
    zoo: 动物园, 动物世界; aquarium: 水族馆, 海洋馆, 海底世界, 海洋世界; church: 教堂;
    ancient town: 古镇; water town: 水乡, 水镇; old street: 老街, 古街; pedestrian street: 步行街;
    seaside: 海滨, 海岸; science: 科技馆, 科学; cruise: 游船; hutong: 胡同; lake: 湖; night market: 夜市;
    sichuan opera: 川剧; night view: 夜游; tea: 茶园, 茶馆, 茶叶, 茶文化, 茶博, 龙井, 梅家坞"""
)
# The best known sights that have a usual English name.
SIGHT_NAMES = _names(
    """北京环球度假区: Universal Beijing Resort, Universal Studios; 故宫博物院: Forbidden City, Palace Museum;
    八达岭长城: Badaling Great Wall, Great Wall; 中国国家博物馆: National Museum of China; 颐和园: Summer Palace;
    恭王府: Prince Gong's Mansion; 天坛: Temple of Heaven; 圆明园: Old Summer Palace, Yuanmingyuan;
    慕田峪长城: Mutianyu Great Wall; 北京动物园: Beijing Zoo; 北京野生动物园: Beijing Wildlife Park;
    中国科学技术馆: China Science and Technology Museum; 奥林匹克公园: Olympic Park; 天安门广场: Tiananmen Square;
    雍和宫: Lama Temple, Yonghe Temple; 鸟巢(国家体育场): Bird's Nest, National Stadium; 明十三陵: Ming Tombs;
    什刹海: Shichahai; 国家自然博物馆: National Natural History Museum; 景山公园: Jingshan Park;
    中国人民革命军事博物馆: Military Museum; 中国地质博物馆: Geological Museum of China; 古北水镇: Gubei Water Town;
    北京欢乐谷: Beijing Happy Valley; 北京海洋馆: Beijing Aquarium; 北京天文馆: Beijing Planetarium;
    国家大剧院: National Centre for the Performing Arts; 香山公园: Fragrant Hills Park, Xiangshan Park;
    北海公园: Beihai Park; 南锣鼓巷: Nanluoguxiang;
    成都大熊猫繁育研究基地: Chengdu Research Base of Giant Panda Breeding, Giant Panda Base, Panda Base,
    Giant Panda Breeding Research Base;
    都江堰景区: Dujiangyan; 武侯祠: Wuhou Shrine, Wuhou Temple; 杜甫草堂: Du Fu Thatched Cottage;
    青城山: Mount Qingcheng, Qingcheng Mountain; 金沙遗址博物馆: Jinsha Site Museum; 成都博物馆: Chengdu Museum;
    四川省川剧院: Sichuan Opera Theatre; 文殊坊: Wenshufang; 熊猫谷: Panda Valley; 文殊院: Wenshu Monastery;
    成都自然博物馆: Chengdu Natural History Museum; 成都动物园: Chengdu Zoo;
    宽窄巷子: Kuanzhai Alley, Wide and Narrow Alleys; 成都欢乐谷: Chengdu Happy Valley;
    成都极地海洋公园: Chengdu Polar Ocean Park; 锦里古街: Jinli Ancient Street, Jinli; 四川博物院: Sichuan Museum;
    西岭雪山: Xiling Snow Mountain; 春熙路: Chunxi Road; 东郊记忆: Eastern Suburb Memory;
    长江索道: Yangtze River Cableway; 武隆天生三桥: Three Natural Bridges; 武隆喀斯特旅游区: Wulong Karst;
    重庆动物园: Chongqing Zoo; 重庆两江游: Two Rivers Cruise; 仙女山国家森林公园: Fairy Mountain;
    洪崖洞: Hongya Cave, Hongyadong; 重庆湖广会馆: Huguang Guild Hall; 磁器口古镇: Ciqikou Ancient Town;
    大足石刻: Dazu Rock Carvings; 重庆欢乐谷: Chongqing Happy Valley; 解放碑步行街: Jiefangbei Pedestrian Street;
    渣滓洞: Zhazidong Prison; 南山风景区: Nanshan Scenic Area; 李子坝轻轨站: Liziba Station;
    三峡博物馆: Three Gorges Museum;
    长隆野生动物世界: Chimelong Safari Park, Chimelong; 广州长隆度假区: Chimelong Resort; 广州塔: Canton Tower,
    Guangzhou Tower; 广州长隆国际大马戏: Chimelong International Circus; 长隆欢乐世界: Chimelong Paradise;
    珠江夜游: Pearl River Night Cruise; 长隆水上乐园: Chimelong Water Park; 广东科学中心: Guangdong Science Center;
    陈家祠: Chen Clan Ancestral Hall; 长隆飞鸟乐园: Chimelong Birds Park; 沙面: Shamian Island;
    广东省博物馆: Guangdong Museum; 广州动物园: Guangzhou Zoo; 南越王博物院(王墓展区): Nanyue King Museum;
    中山纪念堂: Sun Yat-sen Memorial Hall; 大佛古寺: Dafo Temple; 白云山: Baiyun Mountain;
    北京路步行街: Beijing Road Pedestrian Street; 越秀公园: Yuexiu Park; 永庆坊: Yongqingfang;
    沙湾古镇: Shawan Ancient Town; 上下九步行街: Shangxiajiu Pedestrian Street; 广州圣心大教堂: Sacred Heart Cathedral;
    灵隐寺: Lingyin Temple; 杭州宋城: Songcheng; 西湖风景名胜区: West Lake; 西湖游船: West Lake Cruise;
    千岛湖景区: Qiandao Lake, Thousand Island Lake; 西溪国家湿地公园: Xixi National Wetland Park;
    灵隐飞来峰景区: Feilai Peak; 雷峰塔: Leifeng Pagoda; 钱塘江: Qiantang River; 岳王庙景区: Yue Fei Temple;
    杭州野生动物世界: Hangzhou Safari Park; 京杭大运河杭州景区: Grand Canal; 三潭印月: Three Pools Mirroring the Moon;
    杭州动物园: Hangzhou Zoo; 良渚古城遗址公园: Liangzhu Ancient City; 清河坊街: Qinghefang Street, Hefang Street;
    胡雪岩故居: Hu Xueyan's Former Residence; 杭州乐园: Hangzhou Paradise; 杭州植物园: Hangzhou Botanical Garden;
    牛首山文化旅游区: Niushou Mountain; 夫子庙: Confucius Temple, Fuzimiao; 夫子庙秦淮风光带: Qinhuai River;
    红山森林动物园: Hongshan Forest Zoo; 明孝陵: Ming Xiaoling Mausoleum; 钟山风景名胜区: Purple Mountain;
    南京博物院: Nanjing Museum; 南京总统府: Presidential Palace; 秦淮河画舫: Qinhuai River Cruise;
    中山陵景区: Sun Yat-sen Mausoleum, Zhongshan Mausoleum; 大报恩寺遗址景区: Porcelain Tower; 美龄宫: Meiling Palace;
    太平天国历史博物馆(瞻园): Zhan Garden, Taiping Heavenly Kingdom History Museum;
    六朝博物馆: Six Dynasties Museum; 南京城墙: Nanjing City Wall;
    栖霞山: Qixia Mountain; 阅江楼: Yuejiang Tower; 玄武湖景区: Xuanwu Lake; 南京欢乐谷: Nanjing Happy Valley;
    鸡鸣寺: Jiming Temple; 侵华日军南京大屠杀遇难同胞纪念馆: Nanjing Massacre Memorial Hall; 雨花台: Yuhuatai;
    朝天宫: Chaotian Palace; 中华门瓮城: Zhonghua Gate;
    上海迪士尼度假区: Shanghai Disney Resort, Shanghai Disneyland, Disneyland, Disney; 东方明珠: Oriental Pearl Tower;
    外滩: The Bund; 上海海昌海洋公园: Haichang Ocean Park; 豫园: Yu Garden, Yuyuan Garden;
    上海野生动物园: Shanghai Wild Animal Park; 黄浦江游览(十六铺码头): Huangpu River Cruise; 黄浦江: Huangpu River;
    上海天文馆: Shanghai Astronomy Museum; 上海博物馆: Shanghai Museum; 上海海洋水族馆: Shanghai Ocean Aquarium;
    上海中心大厦: Shanghai Tower; 磁浮列车: Maglev; 迪士尼小镇: Disneytown; 城隍庙: City God Temple;
    上海动物园: Shanghai Zoo; 南京路步行街: Nanjing Road Pedestrian Street; 上海欢乐谷: Shanghai Happy Valley;
    上海杜莎夫人蜡像馆: Madame Tussauds Shanghai; 陆家嘴: Lujiazui; 上海自然博物馆: Shanghai Natural History Museum;
    静安雕塑公园: Jing'an Sculpture Park; 金茂大厦: Jin Mao Tower;
    世界之窗: Window of the World; 锦绣中华民俗村: Splendid China Folk Village; 深圳欢乐谷: Shenzhen Happy Valley;
    深圳野生动物园: Shenzhen Safari Park; 东部华侨城: OCT East; 欢乐港湾: OH Bay; 大梅沙海滨公园: Dameisha Beach;
    深圳湾公园: Shenzhen Bay Park; 甘坑古镇: Gankeng Ancient Town; 小梅沙度假村: Xiaomeisha; 大鹏半岛: Dapeng Peninsula;
    东门老街: Dongmen Old Street; 深圳欢乐海岸: OCT Harbour; 西涌: Xichong Beach; 中英街: Chung Ying Street;
    深圳博物馆: Shenzhen Museum; 深圳市民中心: Shenzhen Civic Center;
    拙政园: Humble Administrator's Garden, Zhuozheng Garden; 寒山寺: Hanshan Temple; 枫桥景区: Maple Bridge;
    周庄: Zhouzhuang; 狮子林: Lion Grove Garden; 虎丘山风景名胜区: Tiger Hill; 留园: Lingering Garden;
    苏州博物馆: Suzhou Museum; 同里古镇: Tongli Ancient Town; 山塘街: Shantang Street; 平江路历史街区: Pingjiang Road;
    金鸡湖: Jinji Lake; 网师园: Master of the Nets Garden; 沧浪亭: Canglang Pavilion; 木渎古镇: Mudu Ancient Town;
    耦园: Couple's Retreat Garden; 阳澄湖: Yangcheng Lake; 西园寺: Xiyuan Temple; 甪直古镇: Luzhi Ancient Town;
    天平山: Tianping Mountain; 盘门: Panmen Gate;
    黄鹤楼: Yellow Crane Tower; 晴川阁: Qingchuan Pavilion; 湖北省博物馆: Hubei Provincial Museum;
    武汉欢乐谷: Wuhan Happy Valley; 汉口江滩: Hankou Riverside; 东湖: East Lake; 武汉大学: Wuhan University;
    武汉极地海洋公园: Wuhan Polar Ocean Park; 户部巷: Hubu Alley; 武汉动物园: Wuhan Zoo; 汉秀剧场: Han Show Theatre;
    武汉长江大桥: Wuhan Yangtze River Bridge; 古德寺: Gude Temple; 江汉路步行街: Jianghan Road Pedestrian Street;
    武汉植物园: Wuhan Botanical Garden; 辛亥革命武昌起义纪念馆: Wuchang Uprising Memorial; 昙华林: Tanhualin;
    北京大学: Peking University; 清华大学: Tsinghua University; 复旦大学: Fudan University;
    上海交通大学: Shanghai Jiao Tong University; 居庸关长城: Juyongguan Great Wall; 司马台长城: Simatai Great Wall;
    前门大街: Qianmen Street; 王府井: Wangfujing; 798艺术区: 798 Art District, 798 Art Zone; 三里屯: Sanlitun;
    后海: Houhai; 毛主席纪念堂: Chairman Mao Memorial Hall; 首都博物馆: Capital Museum; 国子监: Imperial College;
    中国美术馆: National Art Museum of China; 地坛: Temple of Earth; 鼓楼: Drum Tower; 国家图书馆: National Library;
    天府广场: Tianfu Square; 成都市人民公园: People's Park; 黄龙溪: Huanglongxi; 洛带古镇: Luodai Ancient Town;
    青羊宫: Qingyang Palace; 九眼桥: Jiuyan Bridge; 大慈寺: Daci Temple; 白公馆: Baigongguan;
    朝天门广场: Chaotianmen Square; 山城步道: Mountain City Trail; 观音桥步行街: Guanyinqiao; 十八梯: Shibati;
    人民大礼堂: Great Hall of the People; 花城广场: Huacheng Square; 珠江新城: Zhujiang New Town;
    断桥残雪: Broken Bridge; 苏堤: Su Causeway; 龙井村: Longjing Village, Dragon Well Village;
    六和塔: Liuhe Pagoda;
    上天竺法喜讲寺: Faxi Temple; 良渚博物院: Liangzhu Museum; 老门东历史街区: Laomendong; 新街口: Xinjiekou;
    南京长江大桥: Nanjing Yangtze River Bridge; 灵谷寺: Linggu Temple; 田子坊: Tianzifang; 静安寺: Jing'an Temple;
    武康路: Wukang Road; 新天地: Xintiandi; 人民广场: People's Square; 朱家角古镇景区: Zhujiajiao;
    浦东美术馆: Museum of Art Pudong; 中华艺术宫: China Art Museum; 上海环球金融中心: Shanghai World Financial Center;
    海上世界: Sea World; 莲花山公园: Lianhuashan Park; 大鹏所城: Dapeng Fortress; 南头古城: Nantou Ancient City;
    观前街: Guanqian Street; 太湖: Taihu Lake, Lake Tai; 归元禅寺: Guiyuan Temple; 楚河汉街: Chu River and Han Street;
    武汉博物馆: Wuhan Museum; 中山公园: Zhongshan Park"""
)

# Sights that take far longer than the table says. The minutes are model-written.
LONG_VISITS = table(
    """360: 北京环球度假区, 上海迪士尼度假区; 240: 长隆野生动物世界, 长隆欢乐世界, 青城山, 上海海昌海洋公园, 世界之窗,
    北京欢乐谷, 上海欢乐谷, 深圳欢乐谷, 成都欢乐谷, 重庆欢乐谷, 南京欢乐谷, 武汉欢乐谷;
    180: 故宫博物院, 颐和园, 八达岭长城, 慕田峪长城, 成都大熊猫繁育研究基地, 都江堰景区, 西湖风景名胜区,
    西溪国家湿地公园, 钟山风景名胜区, 武隆喀斯特旅游区, 锦绣中华民俗村, 东部华侨城, 东湖"""
)
# Well-known sights whose range in the table is far from what visitors spend. These minutes are model-written too.
USUAL_VISITS = table(
    """30: 李子坝轻轨站, 磁浮列车, 武汉长江大桥, 音乐台, 天府广场, 断桥残雪;
    45: 大佛古寺, 晴川阁, 古德寺, 中山纪念堂, 长江索道, 鸟巢(国家体育场), 沧浪亭;
    60: 户部巷, 景山公园, 阅江楼, 文殊院, 雍和宫, 钱塘江, 黄浦江, 西湖游船, 黄浦江游览(十六铺码头), 东门老街;
    75: 陈家祠, 正佳广场商贸旅游区, 江汉路步行街, 上海中心大厦, 六朝博物馆, 太平天国历史博物馆(瞻园);
    90: 豫园, 洪崖洞, 留园, 奥林匹克公园, 深圳湾公园, 狮子林, 山塘街, 武侯祠, 杜甫草堂, 夫子庙, 夫子庙秦淮风光带;
    120: 南山风景区, 磁器口古镇, 南京总统府, 白云山, 灵隐寺, 甘坑古镇, 明孝陵;
    150: 圆明园, 上海博物馆, 上海动物园; 210: 深圳野生动物园, 北京野生动物园, 上海野生动物园, 杭州野生动物世界"""
)
# Large sites whose sights are seen on one day, with the kilometres that each reaches from its row. Also model-written.
SITES = {"钟山风景名胜区": 2.8, "东湖": 2.5, "夫子庙秦淮风光带": 0.5, "灵隐飞来峰景区": 0.7, "武隆喀斯特旅游区": 10}
# Those that are nothing but the sights within them.
ONLY_A_NAME = ("钟山风景名胜区",)


def own_tag(kind: str) -> str:
    """The tag that means exactly this kind. A stroke would be read as "or", and some kinds share a half."""
    return kind.replace("/", " ").strip()
