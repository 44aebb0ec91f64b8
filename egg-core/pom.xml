<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>egg-core</artifactId>
  <description>Tensors, automatic differentiation, training and model files.</description>

  <properties>
    <egg.module>bio.egg.core</egg.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- Compiled apart: JDK 17 always warns of an incubating module, which -Werror would refuse,
               and the release option hides that module's internals. -->
          <execution>
            <id>vector-kernels</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/vector/java</root>
              </compileSourceRoots>
              <release combine.self="override" />
              <source>17</source>
              <target>17</target>
              <proc>none</proc>
              <compilerArgs>
                <arg>-Xlint:all,-options</arg>
                <arg>--add-modules=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>plain-loops</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>-Xmx1g</argLine>
              <includes>
                <include>**/JavaEngineTest.java</include>
              </includes>
              <reportNameSuffix>plain-loops</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>narrow-vectors</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules jdk.incubator.vector -XX:MaxVectorSize=16</argLine>
              <includes>
                <include>**/JavaEngineTest.java</include>
              </includes>
              <reportNameSuffix>narrow-vectors</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The engine contract, for the other engines' tests. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
